package dev.shardlab.script.library;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of maps and their entries. */
final class MapMethods {
  private MapMethods() {}

  static @Nullable Method<Map<Object, Object>> ofMap(String signature) {
    return switch (signature) {
      case "size/0" -> (map, arguments) -> map.size();
      case "isEmpty/0" -> (map, arguments) -> map.isEmpty();
      case "get/1" -> (map, arguments) -> map.get(arguments.get(0));
      case "getOrDefault/2" ->
          (map, arguments) -> map.getOrDefault(arguments.get(0), arguments.get(1));
      case "containsKey/1" -> (map, arguments) -> map.containsKey(arguments.get(0));
      case "containsValue/1" ->
          (map, arguments) -> arguments.budget().weigh(map).containsValue(arguments.get(0));
      case "keySet/0" -> (map, arguments) -> map.keySet();
      case "values/0" -> (map, arguments) -> map.values();
      case "entrySet/0" -> (map, arguments) -> map.entrySet();
      case "put/2" -> (map, arguments) -> map.put(arguments.get(0), arguments.get(1));
      case "putIfAbsent/2" ->
          (map, arguments) -> map.putIfAbsent(arguments.get(0), arguments.get(1));
      case "putAll/1" ->
          (map, arguments) ->
              CollectionMethods.done(() -> map.putAll((Map<?, ?>) arguments.as(0, Map.class)));
      case "remove/1" -> (map, arguments) -> map.remove(arguments.get(0));
      case "clear/0" -> (map, arguments) -> CollectionMethods.done(map::clear);
      case "computeIfAbsent/2" ->
          (map, arguments) -> map.computeIfAbsent(arguments.get(0), arguments.lambda(1)::apply);
      case "compute/2" ->
          (map, arguments) -> map.compute(arguments.get(0), arguments.lambda(1)::apply);
      case "merge/3" ->
          (map, arguments) ->
              map.merge(
                  arguments.get(0), arguments.as(1, Object.class), arguments.lambda(2)::apply);
      case "forEach/1", "each/1" ->
          (map, arguments) -> CollectionMethods.done(() -> map.forEach(arguments.lambda(0)::apply));
      default -> null;
    };
  }

  static @Nullable Method<Map.Entry<Object, Object>> ofEntry(String signature) {
    return switch (signature) {
      case "getKey/0" -> (entry, arguments) -> entry.getKey();
      case "getValue/0" -> (entry, arguments) -> entry.getValue();
      case "setValue/1" -> (entry, arguments) -> entry.setValue(arguments.get(0));
      default -> null;
    };
  }
}
