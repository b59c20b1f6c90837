package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/** {@code join}: the name of a document's relation. Its parent stays in {@code _source} only. */
final class JoinType extends StringType {
  private final Set<String> parents = new HashSet<>();
  private final Set<String> children = new HashSet<>();

  JoinType(Parameters parameters) {
    super(parameters);
    parameters.get("eager_global_ordinals").updatable().flag(true);
    parameters.get("eager_global_ordinals").alwaysShow();
    parameters
        .get("relations")
        .updatable()
        .object()
        .forEachEntry(
            (parent, own) -> {
              parents.add(parent);
              (own.isArray() ? own : List.of(own)).forEach(child -> children.add(child.asText()));
            });
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    JsonNode given = value.tree();
    String name = given.isObject() ? given.path("name").asText() : given.asText();
    if (!parents.contains(name) && !children.contains(name)) {
      throw EngineException.illegalArgument(
          "unknown join name [" + name + "] for field [" + path() + "]");
    }
    if (children.contains(name) && !given.hasNonNull("parent")) {
      throw EngineException.illegalArgument("[parent] is missing for join field [" + path() + "]");
    }
    into.add(new BytesRef(name));
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.OneTerm(term(value), true);
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.AnyTerm(values.stream().map(this::term).sorted().distinct().toList());
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return value.tree();
  }
}
