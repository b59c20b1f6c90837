package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.DynamicOperators;
import dev.shardlab.script.syntax.Operator;
import dev.shardlab.script.syntax.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams, evaluated eagerly so that each stage can be charged. */
final class StreamMethods {
  /** Not a record: comparing or printing it must not walk elements that have not been charged. */
  static final class Elements {
    private final List<Object> list;

    Elements(Stream<?> elements) {
      list = new ArrayList<>(elements.toList());
    }

    @Override
    public String toString() {
      return "a stream";
    }
  }

  private StreamMethods() {}

  static @Nullable Method<Elements> ofStream(String signature) {
    Method<Stream<Object>> stage = stage(signature);
    return stage == null
        ? null
        : (elements, args) -> stage.call(args.charge(elements.list).stream(), args);
  }

  static @Nullable Method<Optional<Object>> ofOptional(String signature) {
    return switch (signature) {
      case "isPresent/0" -> (optional, args) -> optional.isPresent();
      case "get/0", "getAsDouble/0", "getAsLong/0", "getAsInt/0" ->
          (optional, args) -> optional.orElseThrow();
      case "orElse/1" -> (optional, args) -> optional.orElse(args.get(0));
      default -> null;
    };
  }

  /** The methods of {@code Collectors}, each as a function of the list of elements. */
  static Method.@Nullable Static collector(String signature) {
    return switch (signature) {
      case "toList/0" -> args -> (Method.Lambda) all -> new ArrayList<Object>((List<?>) all[0]);
      case "toSet/0" -> args -> (Method.Lambda) all -> new HashSet<Object>((List<?>) all[0]);
      case "joining/0" ->
          args -> (Method.Lambda) all -> TextMethods.join("", (List<?>) all[0], args.budget());
      case "joining/1" ->
          args ->
              (Method.Lambda)
                  all -> TextMethods.join(args.string(0), (List<?>) all[0], args.budget());
      default -> null;
    };
  }

  private static @Nullable Method<Stream<Object>> stage(String signature) {
    return switch (signature) {
      case "filter/1" -> (stream, args) -> new Elements(stream.filter(args.predicate(0)));
      case "map/1", "mapToObj/1" ->
          (stream, args) -> new Elements(stream.map(args.lambda(0)::apply));
      case "mapToInt/1" -> mapTo(Type.INT);
      case "mapToLong/1" -> mapTo(Type.LONG);
      case "mapToDouble/1" -> mapTo(Type.DOUBLE);
      case "distinct/0" -> (stream, args) -> new Elements(stream.distinct());
      case "sorted/0", "sorted/1" -> (stream, args) -> new Elements(stream.sorted(args.order(0)));
      case "limit/1" -> (stream, args) -> new Elements(stream.limit(args.whole(0)));
      case "skip/1" -> (stream, args) -> new Elements(stream.skip(args.whole(0)));
      case "count/0" -> (stream, args) -> stream.count();
      case "anyMatch/1" -> (stream, args) -> stream.anyMatch(args.predicate(0));
      case "allMatch/1" -> (stream, args) -> stream.allMatch(args.predicate(0));
      case "noneMatch/1" -> (stream, args) -> stream.noneMatch(args.predicate(0));
      case "findFirst/0", "findAny/0" -> (stream, args) -> stream.findFirst();
      case "min/0", "min/1" -> (stream, args) -> stream.min(args.order(0));
      case "max/0", "max/1" -> (stream, args) -> stream.max(args.order(0));
      case "reduce/2" -> (stream, args) -> stream.reduce(args.get(0), args.lambda(1)::apply);
      case "sum/0" ->
          (stream, args) ->
              stream.reduce(0, new DynamicOperators(Operator.ADD, args.budget())::apply);
      case "average/0" ->
          (stream, args) ->
              stream
                  .mapToDouble(element -> Conversions.number(element).doubleValue())
                  .average()
                  .stream()
                  .boxed()
                  .findFirst();
      case "forEach/1" ->
          (stream, args) -> CollectionMethods.done(() -> stream.forEach(args.lambda(0)::apply));
      case "collect/1" -> (stream, args) -> args.lambda(0).apply(stream.toList());
      case "toArray/0" -> (stream, args) -> Arrays.asList(stream.toArray());
      default -> null;
    };
  }

  private static Method<Stream<Object>> mapTo(Type type) {
    return (stream, args) ->
        new Elements(
            stream.map(element -> Conversions.convert(args.lambda(0).apply(element), type, false)));
  }
}
