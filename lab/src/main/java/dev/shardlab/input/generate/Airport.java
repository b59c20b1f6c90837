package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** A made-up airport in a made-up city. */
record Airport(
    String name,
    String code,
    String city,
    String region,
    String country,
    double latitude,
    double longitude) {
  private static final double EARTH_RADIUS_KILOMETERS = 6_371;
  private static final List<String> STARTS =
      List.of(
          "Ash", "Bel", "Cor", "Dun", "Elm", "Fal", "Gar", "Hol", "Kel", "Lor", "Mar", "Nor",
          "Tor");
  private static final List<String> ENDS =
      List.of(
          "avia", "bourne", "dell", "essa", "gate", "haven", "ino", "mere", "ona", "port", "stad",
          "wick");
  private static final List<String> KINDS =
      List.of(
          "International Airport", "Airport", "Regional Airport", "International Airport", "Field");
  private static final List<String> COUNTRIES =
      List.of(
          "US", "IT", "JP", "CN", "CA", "DE", "GB", "IN", "AU", "RU", "CH", "AR", "PL", "ZA", "NO",
          "SE", "KR", "FR", "MX", "CO");

  /** The same airports for every seed, so that a scenario can name one. */
  static List<Airport> all() {
    SplittableRandom random = new SplittableRandom(1);
    WeightedRanks countries = WeightedRanks.zipf(COUNTRIES.size(), 0.9);
    int count = STARTS.size() * ENDS.size();
    List<Airport> airports = new ArrayList<>();
    for (int rank = 0; rank < count; rank++) {
      int index = (int) Draws.shuffled(rank * 55L, count);
      String start = STARTS.get(index % STARTS.size());
      String end = ENDS.get(index % ENDS.size());
      String country = COUNTRIES.get(countries.next(random));
      airports.add(
          new Airport(
              start + end + " " + Draws.oneOf(KINDS, random),
              (start.substring(0, 2) + end.charAt(0)).toUpperCase(Locale.ROOT),
              start + end,
              country + "-" + random.nextInt(1, 9),
              country,
              Draws.round(random.nextDouble(-40, 62), 4),
              Draws.round(random.nextDouble(-125, 150), 4)));
    }
    return airports;
  }

  double kilometersTo(Airport other) {
    double from = Math.toRadians(latitude);
    double to = Math.toRadians(other.latitude);
    double cosine =
        StrictMath.sin(from) * StrictMath.sin(to)
            + StrictMath.cos(from)
                * StrictMath.cos(to)
                * StrictMath.cos(Math.toRadians(longitude - other.longitude));
    return EARTH_RADIUS_KILOMETERS * StrictMath.acos(Math.min(1, cosine));
  }

  /** Adds the fields for one end of a flight, each name starting with {@code end}. */
  void describe(String end, ObjectNode flight) {
    flight
        .put(end, name)
        .put(end + "AirportID", code)
        .put(end + "CityName", city)
        .put(end + "Region", region)
        .put(end + "Country", country);
    flight.putObject(end + "Location").put("lat", latitude).put("lon", longitude);
  }
}
