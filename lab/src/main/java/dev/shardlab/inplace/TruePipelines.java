package dev.shardlab.inplace;

import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Pipeline;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Unproved;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a request's pipelines on true results, with Shardlab's own code.
 *
 * @param hasPipelines true for a result that the cluster has run them on
 * @param drops false to leave out those that drop buckets
 */
record TruePipelines(Reduction reduction, Predicate<Result> hasPipelines, boolean drops) {
  /** They read a sketch, which the truth does not have. */
  private static final Set<String> OF_SKETCHES =
      Set.of("cumulative_cardinality", "moving_percentiles");

  private static final String UNSUPPORTED =
      "Shardlab cannot run this request's pipelines on the true values.";

  Results apply(List<RequestNode> nodes, Aggregations parsed, Results truth) {
    Results results = below(nodes, truth);
    for (Aggregations.Named<Pipeline> pipeline : parsed.pipelines()) {
      try {
        results = Aggregations.addSibling(pipeline, results, reduction);
      } catch (EngineException e) {
        results = results.plus(pipeline.name(), failure(e));
      }
    }
    return withUnproved(
        results,
        nodes.stream().filter(node -> node.parsed() == null && node.outline().isPipeline()),
        Unproved.because(UNSUPPORTED).asResult());
  }

  private Results below(List<RequestNode> nodes, Results level) {
    List<Results.Entry> entries = new ArrayList<>();
    for (RequestNode node : nodes) {
      Result result = level.get(node.name());
      if (result != null) {
        entries.add(
            new Results.Entry(
                node.name(), hasPipelines.test(result) ? result : inside(node, result), null));
      }
    }
    return new Results(entries);
  }

  private Result inside(RequestNode node, Result own) {
    Stream<RequestNode> pipelines =
        node.children().stream().filter(child -> child.outline().isPipeline());
    Unproved unproved = Unproved.in(own);
    if (unproved != null && unproved.known() != null) {
      List<RequestNode> all = pipelines.toList();
      Result gap = Unproved.because("It reads a list whose truth was not found.").asResult();
      return new Unproved(
              unproved.reason(),
              unproved
                  .known()
                  .mapChildren(
                      children ->
                          withUnproved(below(node.children(), children), all.stream(), gap)),
              unproved.low(),
              unproved.high())
          .asResult();
    }
    Result result = own.mapChildren(children -> below(node.children(), children));
    if (result instanceof Result.Buckets list) {
      Cut cut = list.cut();
      IntFunction<Bucket> tail =
          position ->
              cut.bucket()
                  .apply(position)
                  .withChildren(below(node.children(), cut.bucket().apply(position).children()));
      result =
          new Result.Buckets(
              list.type(),
              list.header(),
              list.buckets(),
              list.keyed(),
              new Cut(cut.keys(), tail, cut.ranked(), cut.mayTieFurther()));
    }
    List<String> order = node.pipelines().stream().map(Aggregations.Named::name).toList();
    for (RequestNode pipeline :
        pipelines.sorted(Comparator.comparingInt(each -> order.indexOf(each.name()))).toList()) {
      if (Unproved.in(result) == null && (drops || !pipeline.outline().dropsBuckets())) {
        result =
            run(
                pipeline,
                order.contains(pipeline.name())
                    ? node.pipelines().get(order.indexOf(pipeline.name()))
                    : null,
                result);
      }
    }
    return result;
  }

  private Result run(
      RequestNode node, Aggregations.@Nullable Named<Pipeline> pipeline, Result parent) {
    Result gap;
    try {
      if (pipeline != null && !OF_SKETCHES.contains(node.kind())) {
        return Aggregations.runInside(pipeline, parent, reduction);
      }
      gap =
          Unproved.because(
                  pipeline == null
                      ? UNSUPPORTED
                      : "It merges sketches, and its truth takes the documents (--copy).")
              .asResult();
    } catch (EngineException e) {
      gap = failure(e);
    }
    Result instead = gap;
    return node.outline().dropsBuckets()
        ? gap
        : parent.mapChildren(children -> children.plus(node.name(), instead));
  }

  private static Results withUnproved(Results level, Stream<RequestNode> pipelines, Result gap) {
    return new Results(
        Stream.concat(
                level.entries().stream(),
                pipelines.map(node -> new Results.Entry(node.name(), gap, null)))
            .toList());
  }

  private static Result failure(EngineException refusal) {
    return Unproved.because(
            "A pipeline lacks a true value: " + Words.sentence(InputException.reason(refusal)))
        .asResult();
  }
}
