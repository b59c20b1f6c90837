package dev.shardlab.query.plan;

import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** The documents with these ids. A nested document has the id of its root. */
public record Ids(List<String> ids) implements Plan {
  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    FixedBitSet docs = MatchAllOrNone.NONE.docs(context, segment);
    ids.stream()
        .mapToInt(id -> context.reader().segment(segment).find(id, context.budget()))
        .filter(doc -> doc >= 0)
        .forEach(root -> docs.set(context.reader().segment(segment).firstOf(root), root + 1));
    return docs;
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
