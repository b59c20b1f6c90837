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
          case "get/1" -> (list, args) -> list.get(args.integer(0));
          case "set/2" -> (list, args) -> list.set(args.integer(0), args.get(1));
          case "add/2" ->
              (list, args) ->
                  chargeShift(list, args)
                      .addAll(args.integer(0), Collections.singleton(args.get(1)));
          case "remove/1" -> (list, args) -> chargeShift(list, args).remove(args.integer(0));
          case "getLength/0" -> (list, args) -> list.size();
          case "indexOf/1" -> (list, args) -> args.charge(list).indexOf(args.get(0));
          case "lastIndexOf/1" -> (list, args) -> args.charge(list).lastIndexOf(args.get(0));
          case "contains/1" -> (list, args) -> args.charge(list).contains(args.get(0));
          case "subList/2" ->
              (list, args) ->
                  args.charge(new ArrayList<>(list.subList(args.integer(0), args.integer(1))));
          case "sort/1" -> (list, args) -> sort(list, args.order(0));
          default -> null;
        };
    return own != null ? own : ofCollection(signature);
  }

  static @Nullable Method<Collection<Object>> ofCollection(String signature) {
    return switch (signature) {
      case "size/0" -> (elements, args) -> elements.size();
      case "isEmpty/0" -> (elements, args) -> elements.isEmpty();
      case "iterator/0" -> (elements, args) -> elements.iterator();
      case "add/1" -> (elements, args) -> checkGrowth(elements, 1, args).add(args.get(0));
      case "addAll/1" ->
          (elements, args) ->
              checkGrowth(elements, args.elements(0).size(), args).addAll(args.elements(0));
      case "contains/1" -> (elements, args) -> chargeSearch(elements, args).contains(args.get(0));
      case "remove/1" -> (elements, args) -> chargeSearch(elements, args).remove(args.get(0));
      default -> charged(scanning(signature));
    };
  }

  static @Nullable Method<Iterator<Object>> ofIterator(String signature) {
    return switch (signature) {
      case "hasNext/0" -> (iterator, args) -> iterator.hasNext();
      case "next/0" -> (iterator, args) -> iterator.next();
      case "remove/0" -> (iterator, args) -> done(iterator::remove);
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

  private static @Nullable Method<Collection<Object>> scanning(String signature) {
    return switch (signature) {
      case "containsAll/1" ->
          (elements, args) -> new HashSet<>(elements).containsAll(args.elements(0));
      case "removeAll/1" ->
          (elements, args) -> elements.removeIf(new HashSet<Object>(args.elements(0))::contains);
      case "retainAll/1" ->
          (elements, args) -> elements.retainAll(new HashSet<Object>(args.elements(0)));
      case "removeIf/1" -> (elements, args) -> elements.removeIf(args.predicate(0));
      case "clear/0" -> (elements, args) -> done(elements::clear);
      case "forEach/1", "each/1" ->
          (elements, args) -> done(() -> elements.forEach(args.lambda(0)::apply));
      case "any/1" -> (elements, args) -> elements.stream().anyMatch(args.predicate(0));
      case "every/1" -> (elements, args) -> elements.stream().allMatch(args.predicate(0));
      case "find/1" ->
          (elements, args) -> elements.stream().filter(args.predicate(0)).findFirst().orElse(null);
      case "findAll/1" ->
          (elements, args) -> new ArrayList<>(elements.stream().filter(args.predicate(0)).toList());
      case "collect/1" ->
          (elements, args) ->
              new ArrayList<>(elements.stream().map(args.lambda(0)::apply).toList());
      case "sum/0" ->
          (elements, args) ->
              elements.stream()
                  .mapToDouble(element -> Conversions.number(element).doubleValue())
                  .reduce(0, Double::sum);
      case "join/1" ->
          (elements, args) -> TextMethods.join(args.string(0), elements, args.budget());
      case "asList/0" -> (elements, args) -> new ArrayList<>(elements);
      case "toArray/0" -> (elements, args) -> Arrays.asList(elements.toArray());
      case "stream/0" -> (elements, args) -> new StreamMethods.Elements(elements.stream());
      default -> null;
    };
  }

  private static @Nullable Method<Collection<Object>> charged(
      @Nullable Method<Collection<Object>> method) {
    return method == null ? null : (elements, args) -> method.call(args.charge(elements), args);
  }

  private static Collection<Object> chargeSearch(Collection<Object> elements, Arguments args) {
    return elements instanceof Set ? elements : args.charge(elements);
  }

  private static Collection<Object> checkGrowth(
      Collection<Object> elements, int more, Arguments args) {
    args.budget().requireSize((long) elements.size() + more);
    return elements;
  }

  private static List<Object> chargeShift(List<Object> list, Arguments args) {
    args.budget().spend(Math.max(0L, (long) list.size() - args.integer(0)) / SHIFTS_PER_UNIT);
    return list;
  }
}
