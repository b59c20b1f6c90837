package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A shop's orders over ninety days, each with nested items. */
final class Orders implements Generator {
  private static final int DAYS = 90;
  private static final int PRODUCTS = 2_000;
  private static final List<String> STATUSES =
      List.of("delivered", "shipped", "paid", "returned", "cancelled");
  private static final List<String> CATEGORIES =
      List.of("books", "clothing", "garden", "kitchen", "music", "shoes", "sports", "toys");
  private static final List<String> REVIEWS =
      List.of(
          "arrived early and works well",
          "good value for the price",
          "just as described",
          "would order again");
  private static final List<String> COMPLAINTS =
      List.of("arrived broken", "wrong size so sent back", "not as described");

  private final List<Airport> cities = Airport.all();
  private final WeightedRanks cityRanks = WeightedRanks.zipf(cities.size(), 0.7);
  private final WeightedRanks products = WeightedRanks.zipf(PRODUCTS, 0.8);
  private final WeightedRanks statuses = WeightedRanks.weighted(70, 12, 8, 6, 4);
  private final WeightedRanks basketSizes = WeightedRanks.weighted(45, 30, 15, 7, 3);
  private final long customerCount;
  private final WeightedRanks customers;

  Orders(long documents) {
    customerCount = Math.min(documents / 3 + 1, WeightedRanks.MOST);
    customers = WeightedRanks.zipf(customerCount, 0.5);
  }

  @Override
  public Map<String, String> types() {
    return Generator.types(
        """
        date ordered_at
        keyword customer city country status items.product items.category
        geo_point location
        text review
        double total items.price
        nested items
        integer items.quantity
        """);
  }

  @Override
  public ObjectNode next(SplittableRandom random, double position) {
    Airport city = cities.get(cityRanks.next(random));
    String status = STATUSES.get(statuses.next(random));
    ObjectNode order =
        Json.object()
            .put("ordered_at", Draws.moment(position, DAYS).toString())
            .put("customer", "customer-" + Draws.shuffled(customers.next(random), customerCount))
            .put("city", city.city())
            .put("country", city.country())
            .put("status", status);
    order.putObject("location").put("lat", city.latitude()).put("lon", city.longitude());
    if (random.nextInt(3) == 0) {
      order.put("review", Draws.oneOf(status.equals("returned") ? COMPLAINTS : REVIEWS, random));
    }
    ArrayNode items = order.putArray("items");
    double total = 0;
    for (int left = basketSizes.next(random); left >= 0; left--) {
      int product = (int) Draws.shuffled(products.next(random), PRODUCTS);
      double price = Draws.round(Draws.logNormal(new SplittableRandom(product), 25, 0.9), 2);
      int quantity = 1 + basketSizes.next(random) / 2;
      items
          .addObject()
          .put("product", "product-" + product)
          .put("category", CATEGORIES.get(product % CATEGORIES.size()))
          .put("price", price)
          .put("quantity", quantity);
      total += price * quantity;
    }
    return order.put("total", Draws.round(total, 2));
  }
}
