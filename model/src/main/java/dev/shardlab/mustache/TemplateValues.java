package dev.shardlab.mustache;

import com.github.mustachejava.Binding;
import com.github.mustachejava.Code;
import com.github.mustachejava.Iteration;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.reflect.AbstractObjectHandler;
import com.github.mustachejava.util.Wrapper;
import java.io.Writer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks names up in maps and lists alone. The library's own handlers would call any Java method.
 */
final class TemplateValues extends AbstractObjectHandler {
  private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

  static @Nullable Object lookUp(String name, List<Object> scopes) {
    TemplateOutput.of(scopes).spend((long) name.length() * scopes.size());
    for (int place = scopes.size() - 1; place > 0; place--) {
      Object found = member(scopes.get(place), name);
      if (found == NOT_FOUND && name.contains(".")) {
        found = scopes.get(place);
        for (String part : name.split("\\.", -1)) {
          found = member(found, part);
        }
      }
      if (found != NOT_FOUND) {
        return found;
      }
    }
    return null;
  }

  private static @Nullable Object member(@Nullable Object owner, String name) {
    if (owner instanceof Map<?, ?> map && map.containsKey(name)) {
      return map.get(name);
    }
    if (owner instanceof List<?> list && name.equals("size")) {
      return list.size();
    }
    if (owner instanceof List<?> list && INDEX.matcher(name).matches()) {
      int index = Integer.parseInt(name);
      return index < list.size() ? list.get(index) : NOT_FOUND;
    }
    return NOT_FOUND;
  }

  @Override
  public Wrapper find(String name, List<Object> unused) {
    return scopes -> lookUp(name, scopes);
  }

  @Override
  public Binding createBinding(String name, TemplateContext context, Code code) {
    return scopes -> lookUp(name, scopes);
  }

  @Override
  public Writer iterate(Iteration iteration, Writer writer, Object value, List<Object> scopes) {
    TemplateOutput.of(scopes).spend(value instanceof Collection<?> all ? all.size() : 1);
    return super.iterate(iteration, writer, value, scopes);
  }

  /** The engines print a list as a map from its indices. */
  @Override
  public String stringify(Object value) {
    if (!(value instanceof List<?> list)) {
      return value.toString();
    }
    Map<Integer, Object> byIndex = new LinkedHashMap<>();
    list.forEach(element -> byIndex.put(byIndex.size(), element));
    return byIndex.toString();
  }
}
