package dev.shardlab.query.plan;

import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.query.ShardContext;
import org.apache.lucene.util.FixedBitSet;

/** A test that {@link FieldData} answers without a scan, and for few matches without a bit set. */
interface LookupPlan extends ColumnPlan {
  DocSet docSet(FieldData field);

  @Override
  default DocSet docSet(ShardContext context, int segment) {
    return docSet(fieldData(context, segment));
  }

  @Override
  default FixedBitSet docs(FieldData field) {
    return docSet(field).bits();
  }
}
