package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Conversions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods of lists, sets and their iterators. */
final class CollectionMethods {
  /** Roughly how many elements are shifted in the time of one unit of work. */
  private static final int SHIFTS_PER_UNIT = 64;

  private CollectionMethods() {}

  static @Nullable Method<? super List<Object>> ofList(String signature) {
    Method<List<Object>> own =
        switch (signature) {
          case "get/1" -> (list, arguments) -> list.get(arguments.integer(0));
          case "set/2" -> (list, arguments) -> list.set(arguments.integer(0), arguments.get(1));
          case "add/2" ->
              (list, arguments) ->
                  shifted(list, arguments)
                      .addAll(arguments.integer(0), Collections.singleton(arguments.get(1)));
          case "remove/1" ->
              (list, arguments) -> shifted(list, arguments).remove(arguments.integer(0));
          case "getLength/0" -> (list, arguments) -> list.size();
          case "indexOf/1" ->
              (list, arguments) -> arguments.budget().weigh(list).indexOf(arguments.get(0));
          case "lastIndexOf/1" ->
              (list, arguments) -> arguments.budget().weigh(list).lastIndexOf(arguments.get(0));
          case "contains/1" ->
              (list, arguments) -> arguments.budget().weigh(list).contains(arguments.get(0));
          case "subList/2" ->
              (list, arguments) ->
                  arguments
                      .budget()
                      .weigh(
                          new ArrayList<>(
                              list.subList(arguments.integer(0), arguments.integer(1))));
          case "sort/1" -> (list, arguments) -> sort(list, arguments.order(0));
          default -> null;
        };
    return own != null ? own : ofCollection(signature);
  }

  static @Nullable Method<Collection<Object>> ofCollection(String signature) {
    return switch (signature) {
      case "size/0" -> (elements, arguments) -> elements.size();
      case "isEmpty/0" -> (elements, arguments) -> elements.isEmpty();
      case "iterator/0" -> (elements, arguments) -> elements.iterator();
      case "add/1" ->
          (elements, arguments) -> withRoom(elements, 1, arguments).add(arguments.get(0));
      case "addAll/1" ->
          (elements, arguments) ->
              withRoom(elements, arguments.elements(0).size(), arguments)
                  .addAll(arguments.elements(0));
      case "contains/1" ->
          (elements, arguments) -> searched(elements, arguments).contains(arguments.get(0));
      case "remove/1" ->
          (elements, arguments) -> searched(elements, arguments).remove(arguments.get(0));
      default -> paid(walking(signature));
    };
  }

  static @Nullable Method<Iterator<Object>> ofIterator(String signature) {
    return switch (signature) {
      case "hasNext/0" -> (iterator, arguments) -> iterator.hasNext();
      case "next/0" -> (iterator, arguments) -> iterator.next();
      case "remove/0" -> (iterator, arguments) -> done(iterator::remove);
      default -> null;
    };
  }

  static @Nullable Object sort(List<Object> list, Comparator<@Nullable Object> order) {
    return done(() -> list.sort(order));
  }

  /** The value of a call that returns nothing. */
  static @Nullable Object done(Runnable action) {
    action.run();
    return null;
  }

  private static @Nullable Method<Collection<Object>> walking(String signature) {
    return switch (signature) {
      case "containsAll/1" ->
          (elements, arguments) -> new HashSet<>(elements).containsAll(arguments.elements(0));
      case "removeAll/1" ->
          (elements, arguments) ->
              elements.removeIf(new HashSet<Object>(arguments.elements(0))::contains);
      case "retainAll/1" ->
          (elements, arguments) -> elements.retainAll(new HashSet<Object>(arguments.elements(0)));
      case "removeIf/1" -> (elements, arguments) -> elements.removeIf(arguments.predicate(0));
      case "clear/0" -> (elements, arguments) -> done(elements::clear);
      case "forEach/1", "each/1" ->
          (elements, arguments) -> done(() -> elements.forEach(arguments.lambda(0)::apply));
      case "any/1" -> (elements, arguments) -> elements.stream().anyMatch(arguments.predicate(0));
      case "every/1" -> (elements, arguments) -> elements.stream().allMatch(arguments.predicate(0));
      case "find/1" ->
          (elements, arguments) ->
              elements.stream().filter(arguments.predicate(0)).findFirst().orElse(null);
      case "findAll/1" ->
          (elements, arguments) ->
              new ArrayList<>(elements.stream().filter(arguments.predicate(0)).toList());
      case "collect/1" ->
          (elements, arguments) ->
              new ArrayList<>(elements.stream().map(arguments.lambda(0)::apply).toList());
      case "sum/0" ->
          (elements, arguments) ->
              elements.stream()
                  .mapToDouble(element -> Conversions.number(element).doubleValue())
                  .reduce(0, Double::sum);
      case "join/1" ->
          (elements, arguments) ->
              TextMethods.join(arguments.string(0), elements, arguments.budget());
      case "asList/0" -> (elements, arguments) -> new ArrayList<>(elements);
      case "toArray/0" -> (elements, arguments) -> Arrays.asList(elements.toArray());
      case "stream/0" -> (elements, arguments) -> new StreamMethods.Elements(elements.stream());
      default -> null;
    };
  }

  private static @Nullable Method<Collection<Object>> paid(
      @Nullable Method<Collection<Object>> method) {
    return method == null
        ? null
        : (elements, arguments) -> method.call(arguments.budget().weigh(elements), arguments);
  }

  private static Collection<Object> searched(Collection<Object> elements, Arguments arguments) {
    return elements instanceof Set ? elements : arguments.budget().weigh(elements);
  }

  private static Collection<Object> withRoom(
      Collection<Object> elements, int more, Arguments arguments) {
    arguments.budget().requireSize((long) elements.size() + more);
    return elements;
  }

  private static List<Object> shifted(List<Object> list, Arguments arguments) {
    arguments
        .budget()
        .spend(Math.max(0L, (long) list.size() - arguments.integer(0)) / SHIFTS_PER_UNIT);
    return list;
  }
}
