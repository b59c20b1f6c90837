package dev.shardlab.bench.duel;

import dev.shardlab.json.Json;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * The only reasons for which a difference is not Shardlab's fault. They are tried in this order.
 */
enum Explanation {
  MODULE_MISSING(
      "the peer's build lacks the module",
      (exchange, difference) -> lacksModule(exchange.expected())),
  PEER_FAILED(
      "the peer answered 500", (exchange, difference) -> exchange.expected().status() == 500),
  PEER_SHARD_CRASHED(
      "a shard of the peer failed on a fault of its own",
      (exchange, difference) -> crashed(exchange.expected())),
  NAMED_AS_A_WITNESS_DOES(
      "both refuse, and another real engine names the refusal as Shardlab does",
      Explanation::witnessAgrees),
  TWO_FAULTS(
      "both refuse a request with two faults, each for another one",
      (exchange, difference) -> exchange.peerAgreesWithOneKeyLess()),
  EMPTY_META(
      "the peer adds an empty [meta] to an aggregation whose filter it has rewritten",
      (exchange, difference) -> isEmptyMeta(difference)),
  PEER_VARIES(
      "the peer disagrees with itself at that place when it is asked again",
      Exchange::peerVariesAt),
  PEER_MERGED(
      "the peer has merged segments", (exchange, difference) -> exchange.bout().peerHasMerged());

  private static final Pattern MISSING =
      Pattern.compile(
          "script_lang not supported \\[painless]|Unknown aggregation type \\[(multi_terms|derivative|moving_fn"
              + "|moving_percentiles|bucket_selector|bucket_sort|auto_date_histogram|adjacency_matrix)]");
  private static final Pattern CRASH =
      Pattern.compile(
          "(null_pointer|class_cast|(array_)?index_out_of_bounds|unsupported_operation)_exception");

  private final String reason;

  @SuppressWarnings("ImmutableEnumChecker") // The rules capture nothing.
  private final BiPredicate<Exchange, Difference> rule;

  Explanation(String reason, BiPredicate<Exchange, Difference> rule) {
    this.reason = reason;
    this.rule = rule;
  }

  static Optional<Explanation> of(Exchange exchange, Difference difference) {
    return Arrays.stream(values())
        .filter(explanation -> explanation.rule.test(exchange, difference))
        .findFirst();
  }

  String reason() {
    return reason;
  }

  private static boolean lacksModule(Reply reply) {
    return MISSING
        .matcher(reply.body().path("error").toString() + reply.body().at("/_shards/failures"))
        .find();
  }

  private static boolean crashed(Reply reply) {
    return reply
        .body()
        .at("/_shards/failures")
        .valueStream()
        .anyMatch(failure -> CRASH.matcher(failure.at("/reason/type").asText()).matches());
  }

  private static boolean isEmptyMeta(Difference difference) {
    return difference.path().endsWith(".meta")
        && difference.expected().equals(Json.object())
        && difference.actual().isMissingNode();
  }

  private static boolean witnessAgrees(Exchange exchange, Difference difference) {
    return exchange.request().onlyReads()
        && exchange.expected().refused()
        && exchange.actual().refused()
        && exchange.bout().anyWitnessAnswers(exchange.request(), difference.actual().asText());
  }
}
