package dev.shardlab.mustache;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.DefaultMustacheVisitor;
import com.github.mustachejava.Mustache;
import com.github.mustachejava.MustacheException;
import com.github.mustachejava.MustacheVisitor;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.codes.DefaultCode;
import com.github.mustachejava.codes.WriteCode;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The engines' dialect: JSON escaping, no partials, and the functions toJson, join and url. */
final class JsonMustacheFactory extends DefaultMustacheFactory {
  private static final Pattern JOIN = Pattern.compile("(?i:join)(?: delimiter='(.*)')?");

  JsonMustacheFactory() {
    setObjectHandler(new TemplateValues());
  }

  @Override
  public void encode(String value, Writer writer) {
    write(new String(JsonStringEncoder.getInstance().quoteAsString(value)), writer);
  }

  /** The library would read a file or a resource of this name. */
  @Override
  public Reader getReader(String name) {
    throw noPartials(name);
  }

  @Override
  public MustacheVisitor createMustacheVisitor() {
    return new Visitor(this);
  }

  private static MustacheException noPartials(String name) {
    return new MustacheException(
        "Cannot expand '" + name + "' because partial templates are not supported");
  }

  private static void write(String text, Writer writer) {
    try {
      writer.write(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Visitor extends DefaultMustacheVisitor {
    Visitor(DefaultMustacheFactory factory) {
      super(factory);
    }

    @Override
    public void iterable(TemplateContext context, String name, Mustache inside) {
      Matcher join = JOIN.matcher(name);
      if (name.equalsIgnoreCase("toJson")) {
        String variable = onlyName(name, inside);
        add(context, scopes -> toJson(TemplateValues.lookUp(variable, scopes)));
      } else if (join.matches()) {
        String variable = onlyName("join", inside);
        String delimiter = Objects.requireNonNullElse(join.group(1), ",");
        add(context, scopes -> join(TemplateValues.lookUp(variable, scopes), delimiter, scopes));
      } else if (name.equalsIgnoreCase("url")) {
        add(
            context,
            scopes -> {
              TemplateOutput plain = new TemplateOutput(TemplateOutput.of(scopes));
              inside.execute(plain, scopes);
              return URLEncoder.encode(plain.toString(), StandardCharsets.UTF_8);
            });
      } else {
        super.iterable(context, name, inside);
      }
    }

    @Override
    public void partial(TemplateContext context, String name, String indent) {
      throw noPartials(name);
    }

    @Override
    public void dynamicPartial(TemplateContext context, String name, String indent) {
      throw noPartials(name);
    }

    @Override
    public void extend(TemplateContext context, String name, Mustache inside) {
      throw noPartials(name);
    }

    /** The library would log it. */
    @Override
    public void pragma(TemplateContext context, String name, String arguments) {}

    private void add(TemplateContext context, Function<List<Object>, String> function) {
      list.add(
          new DefaultCode(context, df, null, "", "#") {
            @Override
            public Writer execute(Writer writer, List<Object> scopes) {
              JsonMustacheFactory.write(function.apply(scopes), writer);
              return appendText(writer);
            }
          });
    }

    private static String onlyName(String function, Mustache inside) {
      if (inside.getCodes().length != 1 || !(inside.getCodes()[0] instanceof WriteCode text)) {
        throw new MustacheException(
            "Mustache function [" + function + "] must contain one and only one identifier");
      }
      TemplateOutput name = new TemplateOutput();
      text.identity(name);
      return name.toString();
    }

    private static String toJson(@Nullable Object value) {
      if (value instanceof Map || value instanceof Collection) {
        return new String(Json.bytes(JavaValues.toJson(value)), StandardCharsets.UTF_8);
      }
      return value == null ? "" : value.toString();
    }

    private static String join(@Nullable Object value, String delimiter, List<Object> scopes) {
      if (!(value instanceof Collection<?> elements)) {
        return value == null ? "" : value.toString();
      }
      TemplateOutput.of(scopes).spend((long) elements.size() * delimiter.length());
      return elements.stream().map(String::valueOf).collect(Collectors.joining(delimiter));
    }
  }
}
