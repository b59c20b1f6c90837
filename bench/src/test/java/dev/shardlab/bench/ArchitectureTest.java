package dev.shardlab.bench;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** It lives in the top module because only that one sees all the others. */
class ArchitectureTest {
  private static final String[] STORAGE =
      packages(
          "engine",
          "memory",
          "json",
          "time",
          "geo",
          "format",
          "column",
          "fielddata",
          "sketch",
          "settings",
          "analysis",
          "field",
          "mapping",
          "routing",
          "document",
          "segment",
          "layout");
  private static final String[] SEARCH =
      packages("script", "query", "hits", "aggregation", "search", "wire");
  private static final String[] ACTORS =
      packages(
          "cluster",
          "simulation",
          "cache",
          "network",
          "shard",
          "metadata",
          "operation",
          "rest",
          "remote");
  private static final String[] SCENARIOS =
      packages(
          "cli",
          "console",
          "requests",
          "dashboard",
          "audit",
          "scenario",
          "input",
          "lab",
          "question",
          "truth",
          "inplace",
          "counts",
          "cause",
          "trial",
          "advice",
          "text",
          "print",
          "report",
          "workload",
          "embed");
  private static final String[] MODEL =
      Stream.of(STORAGE, SEARCH).flatMap(Stream::of).toArray(String[]::new);

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          // The embedded jar holds a relocated copy of the rest.
          .withImportOption(location -> !location.contains("/shardlab/internal/"))
          .importPackages("dev.shardlab");

  @Test
  void dependencies_pointDown() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("bench")
        .definedBy(packages("bench"))
        .layer("scenarios")
        .definedBy(SCENARIOS)
        .layer("actors")
        .definedBy(ACTORS)
        .layer("search")
        .definedBy(SEARCH)
        .layer("storage")
        .definedBy(STORAGE)
        .whereLayer("bench")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("scenarios")
        .mayOnlyBeAccessedByLayers("bench")
        .whereLayer("actors")
        .mayOnlyBeAccessedByLayers("bench", "scenarios")
        .whereLayer("search")
        .mayOnlyBeAccessedByLayers("bench", "scenarios", "actors")
        .check(CLASSES);
  }

  @Test
  void onlyTheActors_knowPekko() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ACTORS)
        .should()
        .dependOnClassesThat(resideInAPackage("org.apache.pekko.."))
        .check(CLASSES);
  }

  @Test
  void theModel_hasNoThreadsClockOrChanceOfItsOwn() {
    noClasses()
        .that()
        .resideInAnyPackage(MODEL)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Thread.class, ThreadLocalRandom.class, Clock.class)
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(Executor.class)
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(Math.class, "random")
        .orShould()
        .callConstructor(Random.class)
        .orShould()
        .callConstructor(SplittableRandom.class)
        .check(CLASSES);
  }

  private static String[] packages(String... names) {
    return Stream.of(names).map(name -> "dev.shardlab." + name + "..").toArray(String[]::new);
  }
}
