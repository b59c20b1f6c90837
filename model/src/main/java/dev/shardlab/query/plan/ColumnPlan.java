package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import java.util.Objects;
import org.apache.lucene.util.FixedBitSet;

/** A test of one field's stored values. */
public interface ColumnPlan extends Plan {
  /** The full path of a field that is mapped, and no alias. */
  String path();

  FixedBitSet docs(Column column);

  @Override
  default FixedBitSet docs(ShardContext context, int segment) {
    return docs(column(context, segment));
  }

  /** Text is read as written, so that it needs no fielddata. */
  default Column column(ShardContext context, int segment) {
    Field field = Objects.requireNonNull(context.field(path()));
    return field.type() instanceof FieldType.Text
        ? context.segment(segment).column(path())
        : context.snapshot().docValues(segment, field);
  }
}
