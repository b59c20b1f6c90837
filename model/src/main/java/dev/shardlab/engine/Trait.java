package dev.shardlab.engine;

import java.util.EnumSet;
import java.util.Set;

/**
 * A behaviour that only some engines have. A trait names just the engines that introduce or drop
 * it. Every other engine inherits it, or its absence, from its {@linkplain Engine#parent parent}.
 */
public final class Trait {
  private final Set<Engine> introducedIn;
  private final Set<Engine> engines = EnumSet.noneOf(Engine.class);

  private Trait(Set<Engine> introducedIn, Set<Engine> droppedIn) {
    this.introducedIn = introducedIn;
    for (Engine engine : Engine.values()) {
      boolean inherited = engine.parent() != null && engines.contains(engine.parent());

      if (inherited ? !droppedIn.contains(engine) : introducedIn.contains(engine)) {
        engines.add(engine);
      }
    }
  }

  static Trait since(Engine... engines) {
    return new Trait(Set.of(engines), Set.of());
  }

  Trait droppedIn(Engine... later) {
    return new Trait(introducedIn, Set.of(later));
  }

  boolean appliesTo(Engine engine) {
    return engines.contains(engine);
  }
}
