package dev.shardlab.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigResolveOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.apache.pekko.Version;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import scala.concurrent.ExecutionContext;

/**
 * Starts Pekko inside a JVM that may belong to someone else. It logs nothing, adds no shutdown
 * hook, and ignores that JVM's {@code application.conf} and system properties.
 */
public final class ActorSystems {
  private static final String NAME = "shardlab";

  /** In pieces, so that relocating Pekko in the embedded jar does not rewrite it. */
  private static final String ORIGINAL_PACKAGE = String.join(".", "org", "apache", "pekko");

  private static final String OVERRIDES =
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

  private static final class Defaults {
    static final Config CONFIG = defaults();
  }

  private ActorSystems() {}

  /** Reads Pekko's configuration on another thread, for a caller that will need it soon. */
  public static void prepare() {
    Thread reader = new Thread(() -> requireNonNull(Defaults.CONFIG), "shardlab-prepare");
    reader.setDaemon(true);
    reader.start();
  }

  public static <M> ActorSystem<M> create(
      Behavior<M> guardian, Config overrides, Executor executor) {
    return ActorSystem.create(
        guardian,
        NAME,
        setup(overrides).withDefaultExecutionContext(ExecutionContext.fromExecutor(executor)));
  }

  /** On Pekko's own threads, which Pekko Cluster needs. */
  public static <M> ActorSystem<M> createClustered(Behavior<M> guardian, Config overrides) {
    return ActorSystem.create(guardian, NAME, setup(overrides));
  }

  private static BootstrapSetup setup(Config overrides) {
    return BootstrapSetup.create(overrides.withFallback(Defaults.CONFIG))
        .withClassloader(WITHOUT_RESOURCES);
  }

  /** Pekko insists on a value for each {@code pekko.*} system property, so they come last. */
  private static Config defaults() {
    return ConfigFactory.parseString(text())
        .resolve(ConfigResolveOptions.noSystem())
        .withFallback(ConfigFactory.defaultReference(WITHOUT_RESOURCES));
  }

  /**
   * Every {@code reference.conf}, and then our overrides. They are read as text because they name
   * classes, which the embedded jar relocates. Dropping the comment lines speeds up the parser.
   */
  private static String text() {
    try {
      StringBuilder text = new StringBuilder();
      for (URL url :
          Collections.list(ActorSystems.class.getClassLoader().getResources("reference.conf"))) {
        try (InputStream in = url.openStream()) {
          text.append(new String(in.readAllBytes(), UTF_8)).append('\n');
        }
      }
      return text.append(OVERRIDES.replace("VERSION", Version.current()))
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
