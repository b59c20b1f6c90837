package dev.shardlab.bench.duel;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** The only reasons for which a difference is accepted. They are tried in this order. */
enum Explanation {
  MODULE_MISSING(
      "the peer's build lacks the module",
      (exchange, difference) -> lacksModule(exchange.expected())),
  COMPILATION_LIMIT(
      "the peer has compiled too many scripts of late",
      (exchange, difference) ->
          exchange.expected().errorText().contains("Too many dynamic script compilations")),
  PEER_FAILED(
      "the peer answered 500 or never, or failed on the next page of a scroll",
      (exchange, difference) ->
          exchange.expected().status() == 500
              || exchange.expected().body().at("/pages/0/status").asInt() >= 500),
  PEER_SHARD_CRASHED(
      "a shard of the peer failed on a fault of its own",
      (exchange, difference) -> crashed(exchange.expected())),
  NAMED_AS_A_WITNESS_DOES(
      "both refuse, and another real engine names the refusal as Shardlab does",
      Explanation::witnessAgrees),
  ORDER_PATH_NAME(
      "the peer names a bad order path [invalid_path] or [illegal_argument_exception], as its optimiser falls",
      (exchange, difference) -> isBadOrderPath(exchange)),
  TWO_FAULTS(
      "both refuse a request with two faults, each for another one",
      (exchange, difference) -> exchange.peerAgreesWithOneKeyLess()),

  PEER_VARIES(
      "the peer disagrees with itself at that place when it is asked again",
      Exchange::peerVariesAt);

  private static final Pattern MISSING =
      Pattern.compile(
          "script_lang not supported \\[painless]|Unknown aggregation type \\[(multi_terms|derivative|moving_fn"
              + "|moving_percentiles|bucket_selector|bucket_sort|auto_date_histogram|adjacency_matrix)]");
  private static final Pattern CRASH =
      Pattern.compile(
          "(null_pointer|class_cast|(array_)?index_out_of_bounds|unsupported_operation|collection_terminated)_exception"
              + "|\\[\\d+] must be <= \\[\\d+]"
              + "|too far in the future|Sub-iterators of ConjunctionDISI|Doc id \\d+ doesn't match the query|long overflow|\\[-9223372036854775808] are before the epoch");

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

  /** Whether the peer never tried to answer, so that the request does not count as compared. */
  boolean skipsRequest() {
    return this == MODULE_MISSING || this == COMPILATION_LIMIT;
  }

  String reason() {
    return reason;
  }

  private static boolean lacksModule(DuelResponse reply) {
    return MISSING.matcher(reply.errorText()).find();
  }

  private static boolean crashed(DuelResponse reply) {
    return CRASH.matcher(reply.errorText()).find();
  }

  private static boolean isBadOrderPath(Exchange exchange) {
    return exchange.expected().outcome().equals("400 invalid_path")
        && exchange.actual().errorSummary().contains("Invalid aggregation order path");
  }

  private static boolean witnessAgrees(Exchange exchange, Difference difference) {
    return exchange.request().onlyReads()
        && exchange.expected().refused()
        && exchange.actual().refused()
        && exchange.duelIndex().anyWitnessAnswers(exchange.request(), difference.actual().asText());
  }
}
