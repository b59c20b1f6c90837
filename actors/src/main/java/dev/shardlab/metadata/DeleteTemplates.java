package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import java.util.List;

/** Deletes the templates of one kind whose names match. */
public record DeleteTemplates(Template.Kind kind, String namePattern) implements Change {
  @Override
  public ClusterState apply(ClusterState state, Context context) {
    List<Template> deleted = state.templates().matching(kind, namePattern);
    if (deleted.isEmpty() && !namePattern.equals("*")) {
      throw new EngineException(
          404, "index_template_missing_exception", "index_template [" + namePattern + "] missing");
    }
    for (Template user : state.templates().all()) {
      if (kind == Template.Kind.COMPONENT
          && deleted.stream().anyMatch(component -> user.components().contains(component.name()))) {
        throw EngineException.illegalArgument(
            "component templates ["
                + namePattern
                + "] cannot be removed as they are still in use by index templates ["
                + user.name()
                + "]");
      }
    }
    return state.with(
        state
            .dataStreams()
            .checkTemplates(
                state.templates().without(deleted),
                orphans ->
                    "unable to remove composable templates [%s] as they are in use by a data streams %s"
                        .formatted(namePattern, orphans)));
  }
}
