package dev.shardlab.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Json;
import dev.shardlab.script.runtime.JodaDate;
import dev.shardlab.script.syntax.ScriptCalendar;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what a script made into plain data, which shares nothing with the script. */
final class ScriptResults {
  private ScriptResults() {}

  /** Plain data as JSON. Keys that were there before keep their order. */
  static JsonNode toJson(@Nullable Object value, JsonNode before) {
    if (value instanceof Map<?, ?> map) {
      ObjectNode object = Json.object();
      before
          .propertyStream()
          .map(Map.Entry::getKey)
          .filter(map::containsKey)
          .forEach(object::putNull);
      map.forEach(
          (key, element) ->
              object.set(key.toString(), toJson(element, before.path(key.toString()))));
      return object;
    } else if (value instanceof List<?> list) {
      ArrayNode array = Json.array();
      list.forEach(element -> array.add(toJson(element, before.path(array.size()))));
      return array;
    }
    if (value instanceof GeoPoint point) {
      return Json.object().put("lat", point.lat()).put("lon", point.lon());
    }
    return Json.mapper()
        .valueToTree(
            value instanceof ZonedDateTime date ? new JodaDate(date, true).toString() : value);
  }

  static @Nullable Object plain(@Nullable Object value) {
    if (value == null
        || value instanceof Number
        || value instanceof String
        || value instanceof Boolean) {
      return value;
    } else if (value instanceof Collection<?> elements) {
      return elements.stream().map(ScriptResults::plain).toList();
    } else if (value instanceof Map<?, ?> map && !(map instanceof LeafDocLookup)) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(String.valueOf(key), plain(element)));
      return copy;
    } else if (value instanceof JodaDate date) {
      return date.time();
    } else if (value instanceof Date date) {
      return date.toInstant().atZone(ZoneOffset.UTC);
    } else if (value instanceof ScriptCalendar calendar) {
      return calendar.get().toInstant().atZone(ZoneOffset.UTC);
    }
    return value instanceof ZonedDateTime || value instanceof GeoPoint ? value : value.toString();
  }
}
