package dev.shardlab.shard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.script.Script;
import dev.shardlab.script.StoredScripts;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The body of an update: a partial document or a script, and what to do if there is no document.
 *
 * @param shown which part of the result goes back to the caller
 */
public record Update(
    @Nullable ObjectNode document,
    @Nullable Script script,
    @Nullable ObjectNode upsert,
    boolean scriptedUpsert,
    boolean detectNoop,
    SourceFilter shown) {

  public static Update read(Options options, StoredScripts scripts, SourceFilter shownByDefault) {
    ObjectNode document = object(options, "doc");
    ObjectNode upsert = object(options, "upsert");
    Script script =
        options.has("script") ? Script.parse(options.required("script"), scripts) : null;
    boolean documentAsUpsert = options.flag("doc_as_upsert", false);
    SourceFilter shown =
        options.has("_source") ? SourceFilter.parse(options.required("_source")) : shownByDefault;
    return new Update(
        document,
        script,
        documentAsUpsert ? document : upsert,
        options.flag("scripted_upsert", false),
        options.flag("detect_noop", true),
        shown);
  }

  private static @Nullable ObjectNode object(Options options, String name) {
    JsonNode value = options.node(name);
    if (value != null && !value.isObject()) {
      throw options.invalid(name, "an object");
    }
    return (ObjectNode) value;
  }

  /** Comes after {@link #read}, so that a misspelt option is named before it is missed. */
  public Update validated() {
    if ((document == null) == (script == null)) {
      throw EngineException.validation(
          document == null ? "script or doc is missing" : "can't provide both script and doc");
    }
    return this;
  }

  /**
   * After a pipeline. Under {@code doc_as_upsert} the partial document is the same one, and changes
   * too.
   */
  @SuppressWarnings("ReferenceEquality")
  public Update withUpsert(ObjectNode other) {
    return new Update(
        document == upsert ? other : document, script, other, scriptedUpsert, detectNoop, shown);
  }

  /** What to do with a document that exists. */
  UpdateDecision applyTo(DocumentAddress address, long version, byte[] source, long nowMillis) {
    ObjectNode current = SourceFilter.tree(source);
    if (script != null) {
      return wrapErrors(
          () ->
              UpdateDecision.byScript(script, address, version, current, "index", nowMillis, true));
    }
    boolean changed = merge(current, requireNonNull(document));
    return new UpdateDecision(
        changed || !detectNoop ? UpdateDecision.Kind.INDEX : UpdateDecision.Kind.NOOP,
        address,
        current);
  }

  /** What to do where there is none; null if that is an error. */
  @Nullable UpdateDecision insert(DocumentAddress address, long nowMillis) {
    if (upsert == null) {
      return null;
    }
    return script != null && scriptedUpsert
        ? wrapErrors(
            () -> UpdateDecision.byScript(script, address, 0, upsert, "create", nowMillis, true))
        : new UpdateDecision(UpdateDecision.Kind.INDEX, address, upsert);
  }

  private static UpdateDecision wrapErrors(Supplier<UpdateDecision> runScript) {
    try {
      return runScript.get();
    } catch (EngineException e) {
      throw EngineException.illegalArgument("failed to execute script").causedBy(e);
    }
  }

  /** Objects merge, and anything else is replaced. */
  private static boolean merge(ObjectNode target, JsonNode changes) {
    boolean changed = false;
    for (Map.Entry<String, JsonNode> change : changes.properties()) {
      JsonNode old = target.get(change.getKey());
      if (old instanceof ObjectNode inner && change.getValue().isObject()) {
        changed |= merge(inner, change.getValue());
      } else {
        changed |= old == null || !old.equals(Update::compareLeaves, change.getValue());
        target.set(change.getKey(), change.getValue());
      }
    }
    return changed;
  }

  /** The engines read every fraction as a double, so 1.50 is the same as 1.5, but 1 is not 1.0. */
  private static int compareLeaves(JsonNode first, JsonNode second) {
    if (first.isFloatingPointNumber() && second.isFloatingPointNumber()) {
      return Double.compare(first.doubleValue(), second.doubleValue());
    }
    return first.equals(second) ? 0 : 1;
  }
}
