package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** Spoils a request as a person would: a key misspelt or forgotten, a word or a sign wrong. */
final class Mistakes {
  private record Place(ObjectNode object, String key) {}

  private Mistakes() {}

  static JsonNode addOne(JsonNode body, Dice dice) {
    JsonNode spoilt = body.deepCopy();
    List<Place> places = new ArrayList<>();
    collect(spoilt, places);
    if (!places.isEmpty()) {
      spoil(dice.pick(places), dice);
    }
    return spoilt;
  }

  private static void spoil(Place place, Dice dice) {
    ObjectNode object = place.object();
    String key = place.key();
    JsonNode value = object.remove(key);
    if (dice.chance(0.25)) {
      return;
    }
    if (value.isContainerNode() || dice.chance(0.3)) {
      object.set(key + "z", value);
    } else if (value.isInt() && !isBound(key) && dice.chance(0.5)) {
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
