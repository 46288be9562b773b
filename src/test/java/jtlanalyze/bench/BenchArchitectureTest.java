package jtlanalyze.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class BenchArchitectureTest {
  @Test
  void allowsOnlyBenchCommandToDependOnRunner() {
    classes()
        .that()
        .resideInAPackage("jtlanalyze.bench.runner")
        .should()
        .onlyHaveDependentClassesThat()
        .haveNameMatching("jtlanalyze\\.(bench\\.runner\\.|cli\\.BenchCommand).*")
        .check(
            new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("jtlanalyze"));
  }
}
