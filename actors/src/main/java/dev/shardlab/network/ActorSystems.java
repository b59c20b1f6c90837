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
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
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

  /** Pekko insists on a value for each {@code pekko.*} system property, so they come last. */
  private static final Config DEFAULTS =
      ConfigFactory.parseString(text())
          .resolve(ConfigResolveOptions.noSystem())
          .withFallback(ConfigFactory.defaultReference(WITHOUT_RESOURCES));

  private ActorSystems() {}

  public static <M> ActorSystem<M> create(
      Behavior<M> guardian, Config overrides, Executor executor) {
    return ActorSystem.create(
        guardian,
        "shardlab",
        BootstrapSetup.create(overrides.withFallback(DEFAULTS))
            .withClassloader(WITHOUT_RESOURCES)
            .withDefaultExecutionContext(ExecutionContext.fromExecutor(executor)));
  }

  /**
   * Pekko's defaults and then ours, naming its classes where they now are. Comments only cost time.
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
