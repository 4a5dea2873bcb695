package io.triloop.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The borders between the modules. An adapter that leant on the loop would void every verdict. */
class ArchitectureTest {
  private static final String LOOP = "io.triloop.loop..";
  private static final String REACTOR = "io.triloop.reactor..";
  private static final String VTHREAD = "io.triloop.vthread..";
  private static final String REPORTS = "io.triloop.reports..";
  private static final String BENCH = "io.triloop.bench..";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(place -> !place.contains("-tests.jar") && !place.contains("/bench/"))
          .importPackages("io.triloop");

  @Test
  void neitherTheApiNorAnAdapterKnowsTheLoop() {
    noClasses()
        .that()
        .resideOutsideOfPackage(LOOP)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(LOOP)
        .check(PRODUCT);
  }

  @Test
  void onlyTheReactorAdapterKnowsReactorOrNetty() {
    noClasses()
        .that()
        .resideOutsideOfPackage(REACTOR)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(REACTOR, "reactor..", "io.netty..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheLoopUsesASelector() {
    noClasses()
        .that()
        .resideOutsideOfPackage(LOOP)
        .should()
        .dependOnClassesThat()
        .haveFullyQualifiedName("java.nio.channels.Selector")
        .check(PRODUCT);
  }

  @Test
  void theCoreKnowsNoAdapterAndNoTool() {
    noClasses()
        .that()
        .resideOutsideOfPackages(VTHREAD, REPORTS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(VTHREAD, REPORTS, BENCH)
        .check(PRODUCT);
  }

  @Test
  void nothingReachesIntoTheJdk() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("sun..", "jdk.internal..")
        .check(PRODUCT);
  }
}
