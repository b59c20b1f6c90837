package dev.shardlab.engine;

import java.util.Set;

/** A behaviour that only some engines have. Each area lists its own in this package. */
public record Trait(Set<Engine> engines) {
  static Trait of(Engine... engines) {
    return new Trait(Set.of(engines));
  }
}
