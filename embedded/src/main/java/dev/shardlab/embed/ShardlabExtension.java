package dev.shardlab.embed;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives each JUnit 5 or 6 test a cluster of its own, as a parameter of type {@link Shardlab}.
 *
 * <pre>{@code
 * @ExtendWith(ShardlabExtension.class)
 * class FlightsTest {
 *   @BeforeAll
 *   static void load(Shardlab fixture) {
 *     fixture.load("flights", Path.of("flights.ndjson"));
 *   }
 *
 *   @Test
 *   void deletes(Shardlab cluster) {
 *     cluster.request("DELETE", "/flights"); // Every other test still has them.
 *   }
 * }
 * }</pre>
 *
 * <p>The cluster that a {@code @BeforeAll} method receives is the fixture. Each test, and each
 * {@code @Nested} class, gets a {@linkplain Shardlab#fork() fork} of the nearest fixture around it,
 * or an empty cluster if there is none. A test shares its cluster with its {@code @BeforeEach} and
 * {@code @AfterEach} methods, and with no other test, so tests may run in parallel.
 *
 * <p>While a test runs, calls to the fixture reach that test's fork, and so does a client at the
 * fixture's URL. While several tests run at once, such calls are refused.
 */
public final class ShardlabExtension
    implements ParameterResolver,
        BeforeAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        AfterAllCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(ShardlabExtension.class);

  /** A store also shows what the stores around it hold, so an entry says whose it is. */
  private record Owned(String owner, TestScope scope) {}

  private final Shardlab.Builder builder;

  /** Set if all classes share one fixture. */
  private final @Nullable TestScope shared;

  /** For {@code @ExtendWith}: clusters with the default options. */
  public ShardlabExtension() {
    this(Shardlab.builder());
  }

  /** For a static field with {@code @RegisterExtension}: clusters with these options. */
  public ShardlabExtension(Shardlab.Builder builder) {
    this.builder = builder;
    this.shared = null;
  }

  /**
   * For a fixture that outlives a test class, such as the one behind a Spring context. Each test
   * gets a fork of it. {@code @BeforeAll} methods receive the fixture itself, and the extension
   * never closes it.
   */
  public ShardlabExtension(Shardlab fixture) {
    this.builder = Shardlab.builder();
    this.shared = fixture.asFixture();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Shardlab.class;
  }

  @Override
  public Shardlab resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (parameter.getDeclaringExecutable() instanceof Constructor) {
      throw new ParameterResolutionException(
          "A constructor would get a cluster that all tests share."
              + " Take the Shardlab in a @BeforeEach method instead.");
    }
    return scopeOf(context).cluster();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    scopeOf(context);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    scopeOf(context);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    endScope(context);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    endScope(context);
  }

  /** Starts the scope of a test or a class, unless it has one. */
  private TestScope scopeOf(ExtensionContext context) {
    if (shared != null && context.getTestMethod().isEmpty()) {
      return shared;
    }
    ExtensionContext.Store store = context.getStore(NAMESPACE);
    Owned nearest = store.get(Owned.class, Owned.class);
    if (nearest != null && nearest.owner().equals(context.getUniqueId())) {
      return nearest.scope();
    }
    TestScope scope = new TestScope(nearest == null ? shared : nearest.scope(), builder);
    store.put(Owned.class, new Owned(context.getUniqueId(), scope));
    return scope;
  }

  private static void endScope(ExtensionContext context) {
    Owned own = context.getStore(NAMESPACE).remove(Owned.class, Owned.class);
    if (own != null) {
      own.scope().end();
    }
  }
}
