package dev.shardlab.document;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import org.jspecify.annotations.Nullable;

/** A document does not fit its mapping. {@link #on} gives it the engine's error type. */
public final class ParsingFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ParsingFailure(String reason) {
    this(reason, null);
  }

  public ParsingFailure(String reason, @Nullable EngineException cause) {
    super(reason, cause, false, false);
  }

  public EngineException on(Engine engine) {
    EngineException error =
        EngineException.badRequest(
            engine.has(MappingTraits.DOCUMENT_PARSING_ERRORS)
                ? "document_parsing_exception"
                : "mapper_parsing_exception",
            String.valueOf(getMessage()));
    return getCause() == null ? error : error.causedBy(getCause());
  }
}
