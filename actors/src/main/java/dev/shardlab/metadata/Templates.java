package dev.shardlab.metadata;

import dev.shardlab.json.Wildcards;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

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
    List<Template> composable = applying(Template.Kind.COMPOSABLE, index);
    return composable.isEmpty()
        ? overlay(applying(Template.Kind.LEGACY, index).stream())
        : compose(composable.get(composable.size() - 1));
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
