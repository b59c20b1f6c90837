package dev.shardlab.mustache;

import com.github.mustachejava.Mustache;
import com.github.mustachejava.MustacheException;
import dev.shardlab.engine.EngineException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A compiled template. Values are escaped for JSON, unless they stand in triple braces. */
public final class MustacheTemplate {
  public static final String LANG = "mustache";

  /** The engines' limit on any script. */
  private static final int MAX_LENGTH = 65_535;

  private final String source;
  private final Mustache compiled;

  public MustacheTemplate(String source) {
    if (source.length() > MAX_LENGTH) {
      throw EngineException.illegalArgument(
          "exceeded max allowed inline script size [%d] with size [%d]"
              .formatted(MAX_LENGTH, source.length()));
    }
    this.source = source;
    try {
      compiled = new JsonMustacheFactory().compile(new StringReader(source), "query-template");
    } catch (MustacheException | IndexOutOfBoundsException | StackOverflowError e) {
      throw failure(e);
    }
  }

  /** A name is looked up in the last scope first. */
  public String render(List<Map<String, Object>> scopes) {
    TemplateOutput output = new TemplateOutput();
    List<Object> all = new ArrayList<>(List.of(output));
    all.addAll(scopes);
    try {
      compiled.execute(output, all);
    } catch (MustacheException | StackOverflowError e) {
      throw failure(e);
    }
    return output.toString();
  }

  private EngineException failure(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof EngineException refusal) {
        return refusal;
      }
    }
    String reason =
        error instanceof StackOverflowError
            ? "the template or its values are nested too deeply"
            : error instanceof MustacheException
                ? String.valueOf(error.getMessage())
                : "the template has an empty tag";
    return EngineException.badRequest("script_exception", reason)
        .with("script_stack", List.of())
        .with("script", source)
        .with("lang", LANG)
        .causedBy(EngineException.badRequest("mustache_exception", reason));
  }
}
