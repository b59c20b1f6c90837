package dev.shardlab.script;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;

/** A script that changes a document through {@code ctx}. */
public final class UpdateScript {
  private UpdateScript() {}

  /**
   * Runs the script.
   *
   * @param context {@code _source}, {@code op} and metadata such as {@code _id}; it is not changed
   * @return {@code ctx} as the script left it
   */
  @SuppressWarnings("DoNotCallSuggester")
  public static ObjectNode run(Script script, ObjectNode context) {
    throw EngineException.unsupported("[script]");
  }
}
