package dev.shardlab.bench;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It lives in the top module because only that one sees all the others. */
class ArchitectureTest {

  private static final Pattern MODULE_FOLDER = Pattern.compile(".*/(\\w+)/target/.*");

  /** The upper half of the model. The rest of it stores documents. */
  private static final DescribedPredicate<JavaClass> SEARCH =
      JavaClass.Predicates.resideInAnyPackage(
          Stream.of("script", "query", "hits", "aggregation", "search", "wire", "ingest")
              .map(name -> "dev.shardlab." + name + "..")
              .toArray(String[]::new));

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
        .definedBy(inModule("bench"))
        .layer("scenarios")
        .definedBy(inModule("scenarios"))
        .layer("embedded")
        .definedBy(inModule("embedded"))
        .layer("lab")
        .definedBy(inModule("lab"))
        .layer("rest")
        .definedBy(inModule("rest"))
        .layer("actors")
        .definedBy(inModule("actors"))
        .layer("search")
        .definedBy(inModule("model").and(SEARCH))
        .layer("storage")
        .definedBy(inModule("model").and(DescribedPredicate.not(SEARCH)))
        .whereLayer("bench")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("scenarios")
        .mayOnlyBeAccessedByLayers("bench")
        .whereLayer("embedded")
        .mayOnlyBeAccessedByLayers("bench")
        .whereLayer("rest")
        .mayOnlyAccessLayers("actors", "search", "storage")
        .whereLayer("actors")
        .mayOnlyAccessLayers("search", "storage")
        .whereLayer("search")
        .mayOnlyAccessLayers("storage")
        .whereLayer("storage")
        .mayNotAccessAnyLayer()
        .check(CLASSES);
  }

  /** Each package alone, and then with the packages below it. */
  @ParameterizedTest
  @ValueSource(strings = {"dev.shardlab.(**)", "dev.shardlab.(*)..", "dev.shardlab.(*).(*).."})
  void packages_formNoCycle(String slice) {
    SlicesRuleDefinition.slices().matching(slice).should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void aPackage_liesInOneModule() {
    assertThat(
            groupsOfSeveral(
                CLASSES.stream(), JavaClass::getPackageName, ArchitectureTest::moduleOf))
        .isEmpty();
  }

  /**
   * The public API has its own list of the engines, and its own handle on a simulation's faults.
   */
  @Test
  void classesShareAName_onlyIfTheyAreTheSameIdea() {
    Stream<JavaClass> named =
        CLASSES.stream()
            .filter(JavaClass::isTopLevelClass)
            .filter(type -> !type.getSimpleName().equals("package-info"));
    assertThat(groupsOfSeveral(named, JavaClass::getSimpleName, JavaClass::getPackageName))
        .containsOnlyKeys("Engine", "Faults");
  }

  @Test
  void theRestHandlers_knowNoSocket() {
    noClasses()
        .that()
        .resideInAPackage("dev.shardlab.rest")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.shardlab.http", "org.apache.hc..")
        .check(CLASSES);
  }

  @Test
  void onlyTheActors_knowPekko() {
    noClasses()
        .that(DescribedPredicate.not(inModule("actors")))
        .should()
        .dependOnClassesThat(resideInAPackage("org.apache.pekko.."))
        .check(CLASSES);
  }

  @Test
  void theModel_hasNoThreadsClockOrChanceOfItsOwn() {
    noClasses()
        .that(inModule("model"))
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

  /** Known by the folder of its class file, so a new package needs no entry here. */
  private static String moduleOf(JavaClass type) {
    return type.getSource()
        .map(source -> MODULE_FOLDER.matcher(source.getUri().toString()))
        .filter(Matcher::matches)
        .map(folder -> folder.group(1))
        .orElse("");
  }

  private static DescribedPredicate<JavaClass> inModule(String module) {
    return DescribedPredicate.describe("are in " + module, type -> moduleOf(type).equals(module));
  }

  private static Map<String, Set<String>> groupsOfSeveral(
      Stream<JavaClass> types, Function<JavaClass, String> key, Function<JavaClass, String> value) {
    Map<String, Set<String>> groups =
        types.collect(groupingBy(key, TreeMap::new, mapping(value, toSet())));
    groups.values().removeIf(group -> group.size() == 1);
    return groups;
  }
}
