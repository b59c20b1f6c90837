package dev.shardlab.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigResolveOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pekko.Version;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import scala.concurrent.ExecutionContext;

/**
 * Starts Pekko as a guest in someone else's JVM: silent, outside its life cycle, and deaf to its
 * {@code application.conf} and system properties.
 */
public final class ActorSystems {
  private static final String NAME = "shardlab";

  /** In pieces, so that relocating Pekko in the embedded jar does not rewrite it. */
  private static final String ORIGINAL_PACKAGE = String.join(".", "org", "apache", "pekko");

  private static final String GUEST =
      """
      pekko {
        version = "VERSION"
        use-slf4j = off
        loggers = ["org.apache.pekko.event.Logging$StandardOutLogger"]
        loglevel = OFF
        stdout-loglevel = OFF
        log-dead-letters = off
        daemonic = on
        jvm-exit-on-fatal-error = off
        jvm-shutdown-hooks = off
        coordinated-shutdown.run-by-actor-system-terminate = off
        library-extensions = []
        actor.typed.library-extensions = []
        # The executor then sees each actor that a message wakes.
        actor.default-dispatcher.throughput = 1
      }
      """;

  /** Keeps Pekko from finding and parsing its defaults a second time. */
  private static final ClassLoader WITHOUT_RESOURCES =
      new ClassLoader(ActorSystems.class.getClassLoader()) {
        @Override
        public Enumeration<URL> getResources(String name) {
          return Collections.emptyEnumeration();
        }
      };

  /** The first line of each of Pekko's files of defaults, which one jar holds end to end. */
  private static final String FILE_START = "# SPDX-License-Identifier: Apache-2\\.0";

  /** In the titles of those that only the distributed mode needs. They would double the parsing. */
  private static final List<String> DISTRIBUTED =
      List.of("# Pekko Cluster ", "# Pekko Remote ", "# Pekko Stream ");

  private static final class Local {
    static final Config DEFAULTS = defaults(file -> DISTRIBUTED.stream().noneMatch(file::contains));
  }

  private ActorSystems() {}

  public static <M> ActorSystem<M> create(
      Behavior<M> guardian, Config overrides, Executor executor) {
    return ActorSystem.create(
        guardian,
        NAME,
        setup(overrides, Local.DEFAULTS)
            .withDefaultExecutionContext(ExecutionContext.fromExecutor(executor)));
  }

  /** With the defaults of Pekko Cluster, and on Pekko's own threads. */
  public static <M> ActorSystem<M> createClustered(Behavior<M> guardian, Config overrides) {
    return ActorSystem.create(guardian, NAME, setup(overrides, defaults(file -> true)));
  }

  private static BootstrapSetup setup(Config overrides, Config defaults) {
    return BootstrapSetup.create(overrides.withFallback(defaults))
        .withClassloader(WITHOUT_RESOURCES);
  }

  /** Pekko insists on a value for each {@code pekko.*} system property, so they come last. */
  private static Config defaults(Predicate<String> files) {
    return ConfigFactory.parseString(text(files))
        .resolve(ConfigResolveOptions.noSystem())
        .withFallback(ConfigFactory.defaultReference(WITHOUT_RESOURCES));
  }

  /**
   * Pekko's defaults and then ours, naming its classes where they now are. Comments only cost time.
   */
  private static String text(Predicate<String> files) {
    try {
      StringBuilder text = new StringBuilder();
      for (URL url :
          Collections.list(ActorSystems.class.getClassLoader().getResources("reference.conf"))) {
        try (InputStream in = url.openStream()) {
          Stream.of(new String(in.readAllBytes(), UTF_8).split(FILE_START))
              .filter(files)
              .forEach(file -> text.append(file).append('\n'));
        }
      }
      return text.append(GUEST.replace("VERSION", Version.current()))
          .toString()
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith("include "))
          .collect(Collectors.joining("\n"))
          .replace(ORIGINAL_PACKAGE, Version.class.getPackageName());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
