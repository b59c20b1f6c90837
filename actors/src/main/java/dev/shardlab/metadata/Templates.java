package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.json.Json;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.Mapping;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cluster's templates in order of name, and what they say about a new index. */
public record Templates(List<Template> all) {
  static final Templates NONE = new Templates(List.of());

  public List<Template> matching(Template.Kind kind, String namePattern) {
    return all.stream()
        .filter(
            template -> template.kind() == kind && Wildcards.matches(namePattern, template.name()))
        .toList();
  }

  /**
   * The composable template of the highest priority; without one, every legacy template in order.
   */
  IndexSpec specFor(String index) {
    Template composable = composableFor(index);
    return composable == null
        ? overlay(applying(Template.Kind.LEGACY, index).stream())
        : compose(composable);
  }

  /** The matching one of the highest priority, or null. */
  public @Nullable Template composableFor(String index) {
    List<Template> matching = applying(Template.Kind.COMPOSABLE, index);
    return matching.isEmpty() ? null : matching.get(matching.size() - 1);
  }

  /** Null unless the name is one for a data stream. */
  @Nullable String timestampFieldFor(String name) {
    Template template = composableFor(name);
    return template == null ? null : template.timestampField();
  }

  /** What a composable template would give an index, and which other templates it competes with. */
  public ObjectNode simulate(Template template, String index, Engine engine) {
    IndexSpec spec = compose(template);
    JsonNode mappings = Mapping.parse(spec.mappings(), spec.settings(), engine).toJson();
    ObjectNode shown =
        new IndexSpec(spec.settings(), mappings, spec.aliasesFor(index)).toJson(false);
    ObjectNode json =
        Json.object().set("template", mappings.isEmpty() ? shown.without("mappings") : shown);
    ArrayNode overlapping = json.putArray("overlapping");
    for (Template other : all) {
      if (!other.equals(template) && other.overlaps(template)) {
        other
            .patterns()
            .forEach(
                overlapping.addObject().put("name", other.name()).putArray("index_patterns")::add);
      }
    }
    return json;
  }

  IndexSpec compose(Template template) {
    Stream<Template> components =
        template.components().stream()
            .flatMap(name -> matching(Template.Kind.COMPONENT, name).stream());
    return overlay(Stream.concat(components, Stream.of(template)));
  }

  Templates without(List<Template> removed) {
    return new Templates(all.stream().filter(template -> !removed.contains(template)).toList());
  }

  Templates with(Template added) {
    return new Templates(
        Stream.concat(all.stream(), Stream.of(added))
            .sorted(Comparator.comparing(Template::name))
            .toList());
  }

  private List<Template> applying(Template.Kind kind, String index) {
    return all.stream()
        .filter(template -> template.kind() == kind && template.matches(index))
        .sorted(Comparator.comparingLong(Template::rank))
        .toList();
  }

  private static IndexSpec overlay(Stream<Template> bottomFirst) {
    return bottomFirst.map(Template::spec).reduce(IndexSpec.EMPTY, IndexSpec::overlay);
  }
}
