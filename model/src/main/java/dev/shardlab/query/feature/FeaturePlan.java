package dev.shardlab.query.feature;

import dev.shardlab.column.Column;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ColumnPlan;
import dev.shardlab.query.plan.FieldExists;
import org.apache.lucene.util.FixedBitSet;

/** The documents that have a field, each with the score of its best value. */
record FeaturePlan(String path, Scorer scorer) implements ColumnPlan {
  interface Scorer {
    float score(long stored, float boost);
  }

  @Override
  public FixedBitSet docs(FieldData data) {
    return data.column().present();
  }

  @Override
  public Scored scored(ShardContext context, int segment, float boost) {
    Column column = fieldData(context, segment).column();
    return Scored.computed(
        column.present(),
        doc -> {
          float best = 0;
          for (int index = column.start(doc); index < column.end(doc); index++) {
            best = Math.max(best, scorer.score(column.value(index), boost));
          }
          return best;
        });
  }

  @Override
  public Plan unscored() {
    return new FieldExists(path);
  }
}
