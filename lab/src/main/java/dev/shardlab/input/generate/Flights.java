package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Six weeks of flights with the fields of Kibana's sample. As there, origins are spread almost
 * evenly, which is hard on a terms aggregation, and destinations are skewed, which is easy.
 */
final class Flights implements Generator {
  private static final int DAYS = 42;
  private static final double KILOMETERS_PER_MILE = 1.609344;
  private static final List<String> CARRIERS =
      List.of("Shard Air", "Replica Airways", "Segment Jet", "Ordinal Wings");
  private static final List<String> WEATHER =
      List.of(
          "Clear",
          "Cloudy",
          "Rain",
          "Sunny",
          "Thunder & Lightning",
          "Hail",
          "Heavy Fog",
          "Damaging Wind");
  private static final List<String> DELAYS =
      List.of(
          "Late Aircraft Delay", "NAS Delay", "Carrier Delay", "Weather Delay", "Security Delay");

  private final List<Airport> airports = Airport.all();
  private final WeightedRanks origins =
      new WeightedRanks(
          airports.size(),
          rank ->
              StrictMath.pow(rank + 1.0, -0.27)
                  * (1 - 0.9 * StrictMath.pow((double) rank / airports.size(), 3)));
  private final WeightedRanks destinations =
      new WeightedRanks(airports.size(), rank -> StrictMath.pow(rank + 7.0, -1.15));
  private final WeightedRanks weather = WeightedRanks.weighted(18, 18, 17, 17, 8, 8, 7, 7);
  private final WeightedRanks delays = WeightedRanks.weighted(30, 29, 27, 8, 6);

  @Override
  public Map<String, String> types() {
    return Generator.types(
        """
        date timestamp
        keyword Carrier FlightNum FlightDelayType FlightTimeHour
        keyword Origin OriginAirportID OriginCityName OriginRegion OriginCountry OriginWeather
        keyword Dest DestAirportID DestCityName DestRegion DestCountry DestWeather
        geo_point OriginLocation DestLocation
        float AvgTicketPrice DistanceMiles DistanceKilometers FlightTimeMin
        integer dayOfWeek FlightDelayMin
        boolean Cancelled FlightDelay
        """);
  }

  @Override
  public ObjectNode next(SplittableRandom random, double position) {
    Airport origin = airports.get(origins.next(random));
    Airport destination =
        airports.get((int) Draws.shuffled(destinations.next(random), airports.size()));
    double kilometers = origin.kilometersTo(destination);
    int delayMinutes = random.nextInt(4) == 0 ? 15 * random.nextInt(1, 25) : 0;
    double minutes = kilometers / random.nextDouble(12, 20) + delayMinutes;
    ObjectNode flight =
        Json.object()
            .put("timestamp", Draws.moment(position, DAYS).toString())
            .put("dayOfWeek", (int) (position * DAYS) % 7)
            .put("Carrier", Draws.oneOf(CARRIERS, random))
            .put(
                "FlightNum",
                Long.toString(random.nextLong(1L << 32, 1L << 36), Character.MAX_RADIX)
                    .toUpperCase(Locale.ROOT))
            .put(
                "AvgTicketPrice",
                Draws.round(100 + random.nextDouble(300 + Math.min(800, kilometers / 8)), 2))
            .put("OriginWeather", WEATHER.get(weather.next(random)))
            .put("DestWeather", WEATHER.get(weather.next(random)))
            .put("Cancelled", random.nextInt(8) == 0)
            .put("DistanceKilometers", Draws.round(kilometers, 3))
            .put("DistanceMiles", Draws.round(kilometers / KILOMETERS_PER_MILE, 3))
            .put("FlightDelay", delayMinutes > 0)
            .put("FlightDelayMin", delayMinutes)
            .put("FlightDelayType", delayMinutes > 0 ? DELAYS.get(delays.next(random)) : "No Delay")
            .put("FlightTimeMin", Draws.round(minutes, 2))
            .put("FlightTimeHour", Draws.round(minutes / 60, 4));
    origin.describe("Origin", flight);
    destination.describe("Dest", flight);
    return flight;
  }
}
