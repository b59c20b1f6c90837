package dev.shardlab.metadata;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import java.util.List;

/** Stores a template, once it is clear that an index could be made from it. */
public record PutTemplate(Template template, boolean onlyCreate) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    return state.with(
        state
            .dataStreams()
            .checkTemplates(
                applyTo(state.templates(), context.engine()),
                orphans ->
                    "composable template [%s] with index patterns %s would cause data streams %s to no longer match a data stream template"
                        .formatted(template.name(), template.patterns(), orphans)));
  }

  public Templates applyTo(Templates templates, Engine engine) {
    List<Template> replaced = templates.matching(template.kind(), template.name());
    if (onlyCreate && !replaced.isEmpty()) {
      throw EngineException.illegalArgument(
          "index_template [" + template.name() + "] already exists");
    }
    Templates others = templates.without(replaced);
    if (template.kind() == Template.Kind.COMPOSABLE) {
      checkComponents(others);
      checkPriority(others);
    }
    IndexSpec spec = others.compose(template);
    var unused = Mapping.parse(spec.mappings(), spec.settings(), engine);
    return others.with(template);
  }

  private void checkComponents(Templates others) {
    List<String> missing =
        template.components().stream()
            .filter(name -> others.matching(Template.Kind.COMPONENT, name).isEmpty())
            .toList();
    if (!missing.isEmpty()) {
      throw EngineException.badRequest(
          "invalid_index_template_exception",
          "index template ["
              + template.name()
              + "] specifies component templates "
              + missing
              + " that do not exist");
    }
  }

  private void checkPriority(Templates others) {
    for (Template other : others.matching(Template.Kind.COMPOSABLE, "*")) {
      if (other.rank() == template.rank() && template.overlaps(other)) {
        throw EngineException.illegalArgument(
            "index template ["
                + template.name()
                + "] has index patterns "
                + template.patterns()
                + " matching patterns from existing template ["
                + other.name()
                + "] with patterns "
                + other.patterns()
                + " that has the same priority ["
                + other.rank()
                + "], please use a different priority");
      }
    }
  }
}
