package dev.shardlab.wire;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the records, enums and arrays that can be reached from some types of ours. */
final class WireTypes {
  private final Set<Class<?>> seen = new HashSet<>();

  private WireTypes() {}

  /** In order of name, so that every JVM gives them the same numbers. */
  static List<Class<?>> reachableFrom(Collection<? extends Class<?>> roots) {
    WireTypes types = new WireTypes();
    roots.forEach(types::visit);
    return types.seen.stream()
        .filter(type -> type.isRecord() || type.isEnum() || type.isArray())
        .sorted(Comparator.comparing(Class::getName))
        .toList();
  }

  private void visit(Type type) {
    if (type instanceof Class<?> plain) {
      visitClass(plain);
    } else if (type instanceof ParameterizedType generic) {
      visit(generic.getRawType());
      visitAll(generic.getActualTypeArguments());
    } else if (type instanceof WildcardType wildcard) {
      visitAll(wildcard.getUpperBounds());
    } else if (type instanceof GenericArrayType array) {
      visit(array.getGenericComponentType());
    }
  }

  private void visitClass(Class<?> type) {
    boolean isOurs = type.getPackageName().startsWith("dev.shardlab");
    if (!(isOurs || type.isArray() || type.isEnum()) || !seen.add(type)) {
      return;
    }
    if (type.isArray()) {
      visit(type.getComponentType());
    } else if (isOurs) {
      visitAll(type.getGenericInterfaces()); // An aggregation names its partial there.
      visitAll(type.getDeclaredClasses());
      if (type.isSealed()) {
        visitAll(type.getPermittedSubclasses());
      }
      if (type.isRecord()) {
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getGenericType)
            .forEach(this::visit);
      }
    }
  }

  private void visitAll(Type[] types) {
    Arrays.stream(types).forEach(this::visit);
  }
}
