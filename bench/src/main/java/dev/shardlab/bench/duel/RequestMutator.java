package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** Adds a mistake that a person might make: a key misspelt or forgotten, a word or a sign wrong. */
final class RequestMutator {
  private record Place(ObjectNode object, String key) {}

  private RequestMutator() {}

  static JsonNode addOne(JsonNode body, DuelRandom random) {
    JsonNode mutated = body.deepCopy();
    List<Place> places = new ArrayList<>();
    collect(mutated, places);
    if (!places.isEmpty()) {
      mutate(random.pick(places), random);
    }
    return mutated;
  }

  private static void mutate(Place place, DuelRandom random) {
    ObjectNode object = place.object();
    String key = place.key();
    JsonNode value = object.remove(key);
    if (random.chance(0.25)) {
      return;
    }
    if (value.isContainerNode() || random.chance(0.3)) {
      object.set(key + "z", value);
    } else if (value.isInt() && !isBound(key) && random.chance(0.5)) {
      object.put(key, -1);
    } else {
      object.put(key, "nonsense");
    }
  }

  /** A date of -1 there would ask the peer for a histogram that starts in 1969. */
  private static boolean isBound(String key) {
    return key.equals("min") || key.equals("max") || key.equals("missing");
  }

  private static void collect(JsonNode node, List<Place> places) {
    if (node instanceof ObjectNode object) {
      object.fieldNames().forEachRemaining(key -> places.add(new Place(object, key)));
    }
    node.forEach(child -> collect(child, places));
  }
}
