package dev.memls;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.memls.engine.LiveState;
import dev.memls.git.RepoCache;
import dev.memls.project.Disk;
import dev.memls.project.Project;
import java.net.Socket;
import java.net.URLConnection;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.memls");

  private static final List<String> LAYERS =
      Stream.of(
              ".platform",
              ".memo",
              ".text",
              ".secret",
              ".memory",
              ".wording",
              ".host",
              ".git",
              ".project",
              ".code",
              ".history",
              ".claim",
              ".mention",
              ".verdict",
              ".lint",
              ".audit",
              ".search",
              ".change",
              ".engine",
              ".command",
              ".lsp",
              ".mcp",
              ".cli")
          .map(name -> "dev.memls" + name)
          .toList();

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    assertThat(CLASSES.stream().map(ArchitectureTest::layer).distinct())
        .containsExactlyInAnyOrderElementsOf(LAYERS);
    assertThat(CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .noneMatch(
            use ->
                LAYERS.indexOf(layer(use.getTargetClass()))
                    > LAYERS.indexOf(layer(use.getOriginClass())));
  }

  /** The package without its sub-package. */
  private static String layer(JavaClass type) {
    return type.getPackageName().replaceFirst("^(dev\\.memls\\.\\w+).*", "$1");
  }

  @ParameterizedTest
  @CsvSource({
    "org.commonmark, memory",
    "org.treesitter, code.syntax",
    "org.apache.lucene, search",
    "org.eclipse.lsp4j, lsp",
    "com.google.gson, lsp",
    "ai.onnxruntime, search",
    "io.modelcontextprotocol, mcp",
    "picocli, cli"
  })
  void eachLibraryStaysInOnePackage(String library, String layer) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.memls." + layer + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(CLASSES);
  }

  @Test
  void jgitStaysInOnePackageButForItsGlobs() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.memls.git..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.eclipse.jgit..").and(not(equivalentTo(FastIgnoreRule.class))))
        .check(CLASSES);
  }

  /** They may know the words that a verdict is told in, and nothing that it is made from. */
  @Test
  void rulesReviewsHoversAndHooksReadOnlyVerdicts() {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        type.getPackageName()
                            .matches(
                                "dev\\.memls\\.(lint|lsp|mcp|cli|command\\.(check|hook|recall))\\b.*"))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(use -> use.getTargetClass().getBaseComponentType())
                .filter(
                    type ->
                        type.getPackageName().matches("dev\\.memls\\.(history|claim|verdict)\\b.*"))
                .map(type -> type.getName().replaceAll(".*\\.|\\$(?!Kind).*", ""))
                .distinct())
        .containsExactlyInAnyOrder(
            "Judge",
            "Verdicts",
            "Verdict",
            "TouchedCode",
            "LedgerLines",
            "Cited",
            "DeadLink",
            "Divergence",
            "Status",
            "Doubt",
            "Claim$Kind");
  }

  @Test
  void theModelReadsNoFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.memls.text",
            "dev.memls.secret",
            "dev.memls.memory..",
            "dev.memls.wording",
            "dev.memls.host..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class)
        .check(CLASSES);
  }

  @Test
  void nothingStartsAProcessOrOpensAConnection() {
    noClasses()
        .that()
        .doNotHaveSimpleName("NativeTrial")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Socket.class, URLConnection.class, SocketChannel.class)
        .check(CLASSES);
  }

  @Test
  void frontEndsReportChangesAndNeverReadTheProjectAgainThemselves() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.memls.lsp..", "dev.memls.mcp", "dev.memls.cli")
        .should()
        .callMethod(LiveState.class, "readAgain")
        .check(CLASSES);
  }

  @Test
  void onlyTheEngineLooksAtTheDiskAnew() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(LiveState.class)
        .should()
        .callConstructor(Disk.class, Project.class, RepoCache.class, boolean.class)
        .check(CLASSES);
  }

  /** The others write to the user's cache or to a scratch folder, never to a project. */
  @Test
  void onlyTheWriterAndTheCachesWriteFiles() {
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                .filter(
                    call ->
                        call.getTargetOwner().isEquivalentTo(Files.class)
                            && call.getName()
                                .matches(
                                    "write.*|create.*|delete.*|move|copy|newOutputStream|newBufferedWriter"))
                .map(call -> call.getOriginOwner().getSimpleName())
                .distinct())
        .containsExactlyInAnyOrder(
            "Journal",
            "SettingsWriter",
            "SessionLog",
            "StoreLock",
            "BundledFiles",
            "OnnxRuntime",
            "NativeTrial",
            "PinCache",
            "DiskCache",
            "VectorCache",
            "UsageLog",
            "Commands",
            "WarmUp");
  }
}
