package dev.shardlab.script.library;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of maps and their entries. */
final class MapMethods {
  private MapMethods() {}

  static @Nullable Method<Map<Object, Object>> ofMap(String signature) {
    return switch (signature) {
      case "size/0" -> (map, args) -> map.size();
      case "isEmpty/0" -> (map, args) -> map.isEmpty();
      case "get/1" -> (map, args) -> map.get(args.get(0));
      case "getOrDefault/2" -> (map, args) -> map.getOrDefault(args.get(0), args.get(1));
      case "containsKey/1" -> (map, args) -> map.containsKey(args.get(0));
      case "containsValue/1" -> (map, args) -> args.charge(map).containsValue(args.get(0));
      case "keySet/0" -> (map, args) -> map.keySet();
      case "values/0" -> (map, args) -> map.values();
      case "entrySet/0" -> (map, args) -> map.entrySet();
      case "put/2" -> (map, args) -> map.put(args.get(0), args.get(1));
      case "putIfAbsent/2" -> (map, args) -> map.putIfAbsent(args.get(0), args.get(1));
      case "putAll/1" ->
          (map, args) ->
              CollectionMethods.done(() -> map.putAll((Map<?, ?>) args.as(0, Map.class)));
      case "remove/1" -> (map, args) -> map.remove(args.get(0));
      case "clear/0" -> (map, args) -> CollectionMethods.done(map::clear);
      case "computeIfAbsent/2" ->
          (map, args) -> map.computeIfAbsent(args.get(0), args.lambda(1)::apply);
      case "compute/2" -> (map, args) -> map.compute(args.get(0), args.lambda(1)::apply);
      case "merge/3" ->
          (map, args) -> map.merge(args.get(0), args.as(1, Object.class), args.lambda(2)::apply);
      case "forEach/1", "each/1" ->
          (map, args) -> CollectionMethods.done(() -> map.forEach(args.lambda(0)::apply));
      default -> null;
    };
  }

  static @Nullable Method<Map.Entry<Object, Object>> ofEntry(String signature) {
    return switch (signature) {
      case "getKey/0" -> (entry, args) -> entry.getKey();
      case "getValue/0" -> (entry, args) -> entry.getValue();
      case "setValue/1" -> (entry, args) -> entry.setValue(args.get(0));
      default -> null;
    };
  }
}
