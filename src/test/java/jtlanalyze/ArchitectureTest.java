package jtlanalyze;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCTION_CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("jtlanalyze");

  /** The top-level packages, from the lowest layer to the highest. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("model", "text", "stats", "diagnostic", "concurrent"),
          List.of("input", "filter", "metric", "quality", "store"),
          List.of("analysis", "diagnosis", "live", "finding", "gate"),
          List.of("chart", "output"),
          List.of("baseline", "comparison", "trend", "report", "export"),
          List.of("service", "api"),
          List.of("cli", "bench"));

  @Test
  void assignsEveryClassToALayer() {
    classes()
        .should()
        .resideInAnyPackage(toPackagePatterns(LAYERS.stream().flatMap(List::stream)))
        .orShould()
        .haveSimpleName("package-info")
        .check(PRODUCTION_CLASSES);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void dependsOnNoHigherLayer(int layerNumber) {
    checkIndependence(
        LAYERS.get(layerNumber - 1).stream(),
        LAYERS.stream().skip(layerNumber).flatMap(List::stream));
  }

  @ParameterizedTest
  @CsvSource({
    "analysis diagnosis live finding gate, input",
    "chart output, input filter metric quality store analysis diagnosis live finding gate",
    "baseline comparison trend report, input store"
  })
  void skipsOnlyPermittedLayers(String packageNames, String forbiddenNames) {
    checkIndependence(Stream.of(packageNames.split(" ")), Stream.of(forbiddenNames.split(" ")));
  }

  @Test
  void hasNoPackageCycles() {
    slices().matching("jtlanalyze.(**)").should().beFreeOfCycles().check(PRODUCTION_CLASSES);
  }

  @Test
  void keepsProcessStateInTheCommandLineLayer() {
    noClasses()
        .that()
        .resideOutsideOfPackages("jtlanalyze.cli..", "jtlanalyze.bench..")
        .should()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "addShutdownHook", Thread.class)
        .orShould()
        .callMethod(System.class, "setProperty", String.class, String.class)
        .orShould()
        .callMethod(File.class, "deleteOnExit")
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(PRODUCTION_CLASSES);
  }

  @Test
  void startsThreadsOnlyThroughTheExecutionContext() {
    noClasses()
        .that()
        .resideOutsideOfPackages("jtlanalyze.concurrent", "jtlanalyze.cli..", "jtlanalyze.bench..")
        .should()
        .callCodeUnitWhere(
            describe(
                "a thread is started",
                call ->
                    call.getTarget()
                        .getFullName()
                        .matches("java.*\\.(Thread\\.<init>|Executors\\.|parallel).*")))
        .check(PRODUCTION_CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "picocli.., jtlanalyze.cli.*",
    "org.jfree.., jtlanalyze.chart.png.*",
    "com.univocity.., jtlanalyze.(input.csv.CsvLineParser|input.metrics.CsvTable|output.CsvOutput)(\\$.*)?"
  })
  void restrictsEachLibraryToAllowedClasses(String libraryPackage, String allowedClassPattern) {
    noClasses()
        .that()
        .haveNameNotMatching(allowedClassPattern)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(libraryPackage)
        .check(PRODUCTION_CLASSES);
  }

  private static void checkIndependence(
      Stream<String> packageNames, Stream<String> forbiddenNames) {
    noClasses()
        .that()
        .resideInAnyPackage(toPackagePatterns(packageNames))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(toPackagePatterns(forbiddenNames))
        .check(PRODUCTION_CLASSES);
  }

  private static String[] toPackagePatterns(Stream<String> packageNames) {
    return packageNames.map(name -> "jtlanalyze." + name + "..").toArray(String[]::new);
  }
}
