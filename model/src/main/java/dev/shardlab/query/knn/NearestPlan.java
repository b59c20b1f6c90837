package dev.shardlab.query.knn;

import dev.shardlab.column.Column;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.plan.ShardWidePlan;
import dev.shardlab.segment.Segment;
import dev.shardlab.vector.VectorSpace;
import dev.shardlab.vector.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.apache.lucene.util.FixedBitSet;

/**
 * The documents of a shard whose vectors are nearest to one. Of a document's nested vectors, only
 * the nearest counts.
 */
final class NearestPlan extends ShardWidePlan {
  private record Neighbour(int segment, int doc, float score) {}

  /** The farthest first, and of equals the later document. */
  private static final Comparator<Neighbour> WORST_FIRST =
      Comparator.comparingDouble(Neighbour::score)
          .thenComparing(
              Comparator.comparingInt(Neighbour::segment)
                  .thenComparingInt(Neighbour::doc)
                  .reversed());

  private final ShardContext context;
  private final ShardContext filtering;
  private final Field field;
  private final float[] target;
  private final int k;

  /** Inner hits rank all of a hit's vectors. */
  private final boolean showsAll;

  private final float leastScore;
  private final PriorityQueue<Neighbour> nearest = new PriorityQueue<>(WORST_FIRST);

  NearestPlan(
      ShardContext context,
      Field field,
      float[] target,
      int k,
      float leastScore,
      List<Query> filters) {
    this.context = context;
    // A context of its own, since the clauses around the query do not narrow its choice.
    this.filtering =
        new ShardContext(
            context, filters.stream().reduce(new MatchAll(), BoolQuery::filtered), null);
    this.field = field;
    this.target = target;
    this.showsAll =
        field.nestedPath() != null && field.nestedPath().equals(context.queries().level());
    this.k = showsAll ? Integer.MAX_VALUE : k;
    this.leastScore = leastScore;
  }

  @Override
  protected List<Scored> search() {
    List<Scored> found = new ArrayList<>();
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      scan(segment);
      found.add(Scored.empty(context.reader().segment(segment).docCount(), 0));
    }
    nearest.stream()
        .sorted(Comparator.comparingInt(Neighbour::doc))
        .forEach(each -> found.get(each.segment()).add(each.doc(), each.score()));
    return found;
  }

  private void scan(int segment) {
    VectorSpace space = Objects.requireNonNull(field.type().vectors());
    Segment docs = context.reader().segment(segment);
    Column column = context.reader().indexed(segment, field).column();
    FixedBitSet roots =
        Objects.requireNonNull(
            DocSets.both(
                filtering.queries().matching(segment).bits(), context.queries().visible(segment)));
    float[] vector = new float[target.length];
    DocSets.forEach(
        roots,
        root -> {
          context.budget().step();
          int best = -1;
          float bestScore = Math.nextDown(leastScore);
          for (int doc = field.nestedPath() == null ? root : docs.firstOf(root);
              doc <= root;
              doc++) {
            if (column.start(doc) < column.end(doc)) {
              float score =
                  space.score(
                      target,
                      Vectors.decode(
                          column.dictionary().term((int) column.value(column.start(doc))), vector));
              if (showsAll && score >= leastScore) {
                offer(segment, doc, score);
              } else if (score > bestScore) {
                best = doc;
                bestScore = score;
              }
            }
          }
          if (best >= 0) {
            offer(segment, best, bestScore);
          }
        });
  }

  private void offer(int segment, int doc, float score) {
    if (nearest.size() < k || score > nearest.element().score()) {
      nearest.add(new Neighbour(segment, doc, score));
      if (nearest.size() > k) {
        nearest.remove();
      }
    }
  }
}
