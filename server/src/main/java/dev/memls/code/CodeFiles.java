package dev.memls.code;

import static java.util.stream.Collectors.partitioningBy;

import dev.memls.project.Discovery;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells source and configuration from prose, records and generated files, by their paths. */
public final class CodeFiles {
  private static final Set<String> OTHER_EXTENSIONS =
      Words.of(
          """
      md mdc mdx markdown rst adoc asciidoc txt org tex log lock lockb lockfile sum snap golden patch diff map
      csv tsv jsonl ndjson har svg png jpg jpeg gif webp ico icns pdf woff woff2 ttf otf mp3 mp4 mov wav
      zip gz tar jar bin wasm onnx so dll exe db sqlite parquet pyc resolved ledger
      """);
  private static final Set<String> OTHER_NAMES =
      Set.of(
          "CHANGELOG",
          "CHANGES",
          "HISTORY",
          "NEWS",
          "README",
          "LICENSE",
          "npm-shrinkwrap",
          ".cursorrules",
          ".clinerules",
          ".windsurfrules");
  private static final List<String> OTHER_ENDINGS = List.of("-lock", ".lock", ".min");
  private static final Set<String> RECORD_FOLDERS =
      Set.of("testdata", "__snapshots__", "cassettes");
  private static final Set<String> TEST_FOLDERS =
      Words.of("test tests spec specs e2e fixtures example examples sample samples");
  private static final List<String> TEST_ENDINGS =
      List.of("Test", "Tests", "_test", "_tests", ".test", "_spec", ".spec", "__tests__");

  private static final Set<String> SOURCE_EXTENSIONS =
      Words.of(
          """
          java py pyi js jsx mjs cjs ts mts cts tsx go rs cs c h cc cpp cxx hh hpp hxx rb rake
          sh bash zsh kt kts swift scala php lua pl ex exs erl hs ml clj dart zig m mm r jl sql
          proto graphql vue svelte astro html css scss ps1 bat gradle groovy tf nix cmake
          json yaml yml toml xml ini cfg conf properties md txt
          """);

  private CodeFiles() {}

  /** Whether its extension is that of a text which people cite. */
  public static boolean isSource(String path) {
    return SOURCE_EXTENSIONS.contains(PathText.extension(path));
  }

  /** The files of code among some paths, with tests last. */
  static Stream<String> among(Stream<String> paths) {
    Map<Boolean, List<String>> byTest =
        paths.filter(CodeFiles::isCode).collect(partitioningBy(CodeFiles::isTest));
    return Stream.of(false, true).flatMap(test -> byTest.getOrDefault(test, List.of()).stream());
  }

  /** Whether the code has a name if this file has it. */
  public static boolean isCode(String path) {
    String stem = PathText.stem(path);
    return (!OTHER_EXTENSIONS.contains(PathText.extension(path)) || stem.equals("CMakeLists"))
        && !OTHER_NAMES.contains(stem)
        && !endsInAny(stem, OTHER_ENDINGS)
        && !hasFolder(path, RECORD_FOLDERS::contains)
        && !Discovery.isVendored(path);
  }

  /** Whether it is a test or an example, by the usual names. */
  public static boolean isTest(String path) {
    String stem = PathText.stem(path);
    // In a Java package, "example" is a domain.
    String outsidePackage = path.replace("/com/example/", "/").replace("/org/example/", "/");
    return stem.startsWith("test_")
        || endsInAny(stem, TEST_ENDINGS)
        || hasFolder(
            outsidePackage,
            folder -> TEST_FOLDERS.contains(folder) || endsInAny(folder, TEST_ENDINGS));
  }

  private static boolean hasFolder(String path, Predicate<String> wanted) {
    for (int start = 0, end = path.indexOf('/');
        end >= 0;
        start = end + 1, end = path.indexOf('/', start)) {
      if (wanted.test(path.substring(start, end))) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsInAny(String name, List<String> endings) {
    for (String ending : endings) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }
}
