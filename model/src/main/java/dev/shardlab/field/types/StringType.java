package dev.shardlab.field.types;

import dev.shardlab.column.Encoding;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.field.TextSearch;
import dev.shardlab.field.ValueType;
import dev.shardlab.settings.Similarities;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A base for the types whose column holds strings, which compare byte by byte. */
abstract class StringType extends FieldType {
  /** Accepts no parameters. {@link Parameters#acceptCommon} adds the usual ones. */
  StringType(Parameters parameters) {
    super(parameters, ValueType.STRING, Encoding.BYTES);
    allow(Capability.PATTERN_QUERIES);
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    return Match.TermsBetween.of(bounds, this::term);
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    return new Sorting(Sorting.KeyKind.TERMS, format(null, null));
  }

  final BytesRef term(String value) {
    return new BytesRef(normalize(value));
  }

  /**
   * Accepts {@code similarity} and {@code eager_global_ordinals}, and says how terms are scored.
   */
  final TextSearch.Scoring readSimilarity() {
    parameters.get("eager_global_ordinals").updatable().flag(false);
    String name = parameters.get("similarity").nullable().explicit().string();
    String type =
        Similarities.typeOf(
            name == null ? Similarities.DEFAULT : name, parameters.index().settings());
    if (name != null && type == null) {
      throw Parameter.error("Unknown Similarity type [" + name + "] for field [" + path() + "]");
    }
    return "boolean".equals(type) ? TextSearch.Scoring.BOOLEAN : TextSearch.Scoring.BM25;
  }

  /** Norms can be switched off later, but not on. */
  final boolean readNorms(boolean fallback) {
    return parameters
        .get("norms")
        .updatableIf((before, after) -> !after.asBoolean())
        .flag(fallback);
  }
}
