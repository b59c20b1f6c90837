package dev.shardlab.engine;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A refusal as the engines report it: an HTTP status, an error type and a reason. */
public final class EngineException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String type;
  private final String reason;
  private final transient Map<String, Object> details;

  public EngineException(int status, String type, String reason) {
    this(status, type, reason, Map.of(), null);
  }

  private EngineException(
      int status,
      String type,
      String reason,
      Map<String, Object> details,
      @Nullable Throwable cause) {
    super(reason, cause);
    this.status = status;
    this.type = type;
    this.reason = reason;
    this.details = details;
  }

  public static EngineException badRequest(String type, String reason) {
    return new EngineException(400, type, reason);
  }

  public static EngineException illegalArgument(String reason) {
    return badRequest("illegal_argument_exception", reason);
  }

  public static EngineException parsing(String reason) {
    return badRequest("parsing_exception", reason);
  }

  public static EngineException notANumber(String text) {
    return badRequest("number_format_exception", "For input string: \"" + text + "\"");
  }

  /** For a request that is well formed but breaks a rule. */
  public static EngineException validation(String reason) {
    return badRequest(
        "action_request_validation_exception", "Validation Failed: 1: " + reason + ";");
  }

  /** For something that a real engine does and Shardlab does not. */
  public static EngineException unsupported(String what) {
    return illegalArgument(what + " is not supported by Shardlab");
  }

  /** The same error with one more field in its JSON, such as {@code index}. */
  public EngineException with(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(details);
    more.put(name, value);
    return new EngineException(status, type, reason, Collections.unmodifiableMap(more), getCause());
  }

  /**
   * For what Shardlab finds as it parses, and the engines only on a shard. A multi-search survives
   * it.
   */
  public EngineException inQueryPhase() {
    return with("phase", "query");
  }

  public boolean isInQueryPhase() {
    return "query".equals(details.get("phase"));
  }

  /** The same error with a {@code caused_by}. */
  public EngineException causedBy(Throwable cause) {
    return new EngineException(status, type, reason, details, cause);
  }

  /** Whether an engine has this as one of Java's own errors, which its outer parsers rename. */
  public boolean isPlain() {
    return type.equals("illegal_argument_exception") || type.equals("number_format_exception");
  }

  /** Runs a parser, and gives this type to any {@linkplain #isPlain plain} error from it. */
  public static <T> T renamingPlain(String type, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (EngineException e) {
      throw e.isPlain() ? badRequest(type, e.reason()).causedBy(e) : e;
    }
  }

  public int status() {
    return status;
  }

  public String type() {
    return type;
  }

  public String reason() {
    return reason;
  }

  public Map<String, Object> details() {
    return details;
  }
}
