package dev.shardlab.query.plan;

import dev.shardlab.fielddata.FieldData;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import java.util.Objects;
import org.apache.lucene.util.FixedBitSet;

/** A test of one field's stored values. */
public interface ColumnPlan extends Plan {
  /** The full path of a field that is mapped, and no alias. */
  String path();

  FixedBitSet docs(FieldData field);

  @Override
  default FixedBitSet docs(ShardContext context, int segment) {
    return docs(fieldData(context, segment));
  }

  default FieldData fieldData(ShardContext context, int segment) {
    return context
        .reader()
        .indexed(segment, Objects.requireNonNull(context.reader().field(path())));
  }
}
