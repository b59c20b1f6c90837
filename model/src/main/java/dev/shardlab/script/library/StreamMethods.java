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

/** Streams, worked out a stage at a time so that each stage is paid for as it is made. */
final class StreamMethods {
  /** Not a record: comparing or printing it must not walk elements that have not been weighed. */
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
        : (elements, arguments) ->
            stage.call(arguments.budget().weigh(elements.list).stream(), arguments);
  }

  static @Nullable Method<Optional<Object>> ofOptional(String signature) {
    return switch (signature) {
      case "isPresent/0" -> (optional, arguments) -> optional.isPresent();
      case "get/0", "getAsDouble/0", "getAsLong/0", "getAsInt/0" ->
          (optional, arguments) -> optional.orElseThrow();
      case "orElse/1" -> (optional, arguments) -> optional.orElse(arguments.get(0));
      default -> null;
    };
  }

  /** The methods of {@code Collectors}, each as a function of the list of elements. */
  static Method.@Nullable Static collector(String signature) {
    return switch (signature) {
      case "toList/0" ->
          arguments -> (Method.Lambda) all -> new ArrayList<Object>((List<?>) all[0]);
      case "toSet/0" -> arguments -> (Method.Lambda) all -> new HashSet<Object>((List<?>) all[0]);
      case "joining/0" ->
          arguments ->
              (Method.Lambda) all -> TextMethods.join("", (List<?>) all[0], arguments.budget());
      case "joining/1" ->
          arguments ->
              (Method.Lambda)
                  all ->
                      TextMethods.join(arguments.string(0), (List<?>) all[0], arguments.budget());
      default -> null;
    };
  }

  private static @Nullable Method<Stream<Object>> stage(String signature) {
    return switch (signature) {
      case "filter/1" -> (stream, arguments) -> new Elements(stream.filter(arguments.predicate(0)));
      case "map/1", "mapToObj/1" ->
          (stream, arguments) -> new Elements(stream.map(arguments.lambda(0)::apply));
      case "mapToInt/1" -> mapTo(Type.INT);
      case "mapToLong/1" -> mapTo(Type.LONG);
      case "mapToDouble/1" -> mapTo(Type.DOUBLE);
      case "distinct/0" -> (stream, arguments) -> new Elements(stream.distinct());
      case "sorted/0", "sorted/1" ->
          (stream, arguments) -> new Elements(stream.sorted(arguments.order(0)));
      case "limit/1" -> (stream, arguments) -> new Elements(stream.limit(arguments.whole(0)));
      case "skip/1" -> (stream, arguments) -> new Elements(stream.skip(arguments.whole(0)));
      case "count/0" -> (stream, arguments) -> stream.count();
      case "anyMatch/1" -> (stream, arguments) -> stream.anyMatch(arguments.predicate(0));
      case "allMatch/1" -> (stream, arguments) -> stream.allMatch(arguments.predicate(0));
      case "noneMatch/1" -> (stream, arguments) -> stream.noneMatch(arguments.predicate(0));
      case "findFirst/0", "findAny/0" -> (stream, arguments) -> stream.findFirst();
      case "min/0", "min/1" -> (stream, arguments) -> stream.min(arguments.order(0));
      case "max/0", "max/1" -> (stream, arguments) -> stream.max(arguments.order(0));
      case "reduce/2" ->
          (stream, arguments) -> stream.reduce(arguments.get(0), arguments.lambda(1)::apply);
      case "sum/0" ->
          (stream, arguments) ->
              stream.reduce(0, new DynamicOperators(Operator.ADD, arguments.budget())::apply);
      case "average/0" ->
          (stream, arguments) ->
              stream
                  .mapToDouble(element -> Conversions.number(element).doubleValue())
                  .average()
                  .stream()
                  .boxed()
                  .findFirst();
      case "forEach/1" ->
          (stream, arguments) ->
              CollectionMethods.done(() -> stream.forEach(arguments.lambda(0)::apply));
      case "collect/1" -> (stream, arguments) -> arguments.lambda(0).apply(stream.toList());
      case "toArray/0" -> (stream, arguments) -> Arrays.asList(stream.toArray());
      default -> null;
    };
  }

  private static Method<Stream<Object>> mapTo(Type type) {
    return (stream, arguments) ->
        new Elements(
            stream.map(
                element -> Conversions.convert(arguments.lambda(0).apply(element), type, false)));
  }
}
