package dev.memls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.cli.Cli;
import dev.memls.engine.Engine;
import dev.memls.lint.Finding;
import dev.memls.lint.Subject;
import dev.memls.platform.Json;
import dev.memls.text.Decoded;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A project in a temporary folder, written as one text: each {@code -- path --} line starts a file.
 * Expected findings are marked in place as {@code «rule|text»}, and must match one to one.
 */
public final class Fixture {
  public static final String MEMORY = ".ai/MEMORY.md";

  private static final Pattern HEADER = Pattern.compile("(?m)^-- (.+) --\\n");
  private static final Pattern MARK = Pattern.compile("«[a-z-]+\\||»");

  /** The outcome of one command line. */
  public record Run(int status, String out, String err) {
    public JsonNode json() {
      return Json.read(out, JsonNode.class, "stdout (stderr: " + err + ")");
    }
  }

  public final Path root;

  /** Variables for git, and so for its hooks and drivers. */
  public final Map<String, String> environment = new HashMap<>();

  private int commits;

  private Fixture(Path root) {
    this.root = root;
  }

  /** Files in a folder without git. */
  public static Fixture plain(String archive) {
    var fixture = new Fixture(scratch());
    files(archive).forEach((path, text) -> fixture.write(path, MARK.matcher(text).replaceAll("")));
    return fixture;
  }

  /** A project in a folder that need not exist yet. */
  public static Fixture at(Path root) {
    return new Fixture(root);
  }

  public static Fixture committed(String archive) {
    Fixture fixture = plain(archive);
    fixture.git("init", "-q", "-b", "main");
    return fixture.commit("Start");
  }

  /** Checks that a project has exactly the findings that are marked in it. */
  public static Fixture check(String marked) {
    return committed(marked).assertFindings(marked);
  }

  private static final Path SCRATCH =
      io(() -> Files.createTempDirectory("memls-test").toRealPath());

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> deleteTree(SCRATCH)));
  }

  public static Path scratch() {
    return io(() -> Files.createTempDirectory(SCRATCH, "p"));
  }

  private static void deleteTree(Path top) {
    try (Stream<Path> all = Files.walk(top)) {
      all.sorted(Comparator.reverseOrder()).forEach(path -> io(() -> Files.deleteIfExists(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> files(String archive) {
    var files = new LinkedHashMap<String, String>();
    List<MatchResult> headers = HEADER.matcher(archive).results().toList();
    for (int i = 0; i < headers.size(); i++) {
      files.put(
          headers.get(i).group(1),
          archive.substring(
              headers.get(i).end(),
              i + 1 < headers.size() ? headers.get(i + 1).start() : archive.length()));
    }
    return files;
  }

  public static <T> T io(Callable<T> call) {
    try {
      return call.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Writes the files of an archive, and deletes those whose text is "(deleted)". */
  public Fixture update(String archive) {
    files(archive)
        .forEach(
            (path, text) -> {
              if (text.strip().equals("(deleted)")) {
                delete(path);
              } else {
                write(path, MARK.matcher(text).replaceAll(""));
              }
            });
    return this;
  }

  public Fixture write(String path, String text) {
    return write(path, text.getBytes(UTF_8));
  }

  public Fixture write(String path, byte[] bytes) {
    io(
        () ->
            Files.write(
                Files.createDirectories(root.resolve(path).getParent())
                    .resolve(root.resolve(path).getFileName()),
                bytes));
    return this;
  }

  /** Writes a file that can be run. */
  public Fixture script(String path, String text) {
    assertThat(write(path, text).root.resolve(path).toFile().setExecutable(true, false)).isTrue();
    return this;
  }

  public String read(String path) {
    return io(() -> Files.readString(root.resolve(path)));
  }

  public byte[] bytes(String path) {
    return io(() -> Files.readAllBytes(root.resolve(path)));
  }

  public boolean has(String path) {
    return Files.exists(root.resolve(path));
  }

  public Fixture prepend(String path, String text) {
    return write(path, text + read(path));
  }

  public Fixture append(String path, String text) {
    return write(path, read(path) + text);
  }

  public Fixture replace(String path, String old, String now) {
    assertThat(read(path)).contains(old);
    return write(path, read(path).replace(old, now));
  }

  public Fixture delete(String path) {
    deleteTree(root.resolve(path));
    return this;
  }

  public Fixture move(String from, String to) {
    io(
        () ->
            Files.move(
                root.resolve(from),
                Files.createDirectories(root.resolve(to).getParent()).resolve(PathText.name(to))));
    return this;
  }

  public Fixture link(String path, String target) {
    io(
        () ->
            Files.createSymbolicLink(
                Files.createDirectories(root.resolve(path).getParent())
                    .resolve(PathText.name(path)),
                Path.of(target)));
    return this;
  }

  /** Every file's bytes, without git's folder and the lock's. */
  public Map<String, String> state() {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(file -> PathText.of(root.relativize(file)))
          .filter(path -> !path.startsWith(".git/") && !path.contains(".memls/"))
          .collect(
              Collectors.toMap(
                  path -> path,
                  path -> new String(bytes(path), StandardCharsets.ISO_8859_1),
                  (a, b) -> a,
                  TreeMap::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String git(String... args) {
    Run run = tryGit(args);
    assertThat(run.status).as(run.out).isZero();
    return run.out;
  }

  /** Runs a git command that may fail. Its two streams are one. */
  public Run tryGit(String... args) {
    var process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(
                            "git",
                            "-c",
                            "user.name=Test",
                            "-c",
                            "user.email=test@example.com",
                            "-c",
                            "commit.gpgsign=false",
                            "-c",
                            "protocol.file.allow=always"),
                        Stream.of(args))
                    .toList())
            .directory(root.toFile())
            .redirectErrorStream(true);
    process.environment().putAll(environment);
    process.environment().put("GIT_COMMITTER_DATE", (1_750_000_000 + 60 * commits++) + " +0000");
    return io(
        () -> {
          Process running = process.start();
          String output = new String(running.getInputStream().readAllBytes(), UTF_8);
          return new Run(running.waitFor(), output, "");
        });
  }

  public Fixture commit(String message) {
    git("add", "-A");
    git("commit", "-q", "--allow-empty", "-m", message);
    return this;
  }

  /** Commits a file, then one version of it on the branch "theirs" and another on "main". */
  public Fixture branches(String path, String base, String ours, String theirs) {
    write(path, base).commit("Base").git("checkout", "-qb", "theirs");
    write(path, theirs).commit("Theirs").git("checkout", "-q", "main");
    return write(path, ours).commit("Ours");
  }

  /** The same files in another folder, with git's own. */
  public Fixture copy() {
    Fixture copy = plain("");
    io(
        () -> {
          FileUtils.copyDirectory(root.toFile(), copy.root.toFile());
          return copy;
        });
    return copy;
  }

  /** A clone, for which the cache knows nothing. */
  public Fixture cloned(String... flags) {
    Fixture clone = plain("");
    clone.git(
        Stream.of(List.of("clone", "-q"), List.of(flags), List.of(root.toUri().toString(), "."))
            .flatMap(List::stream)
            .toArray(String[]::new));
    return clone;
  }

  public Fixture in(String folder) {
    return new Fixture(root.resolve(folder).normalize());
  }

  public Run run(String... args) {
    return pipe("", args);
  }

  public Run pipe(String input, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        new Cli(
                root,
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8))
            .run(args);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a command that must succeed, and returns its JSON. */
  public JsonNode ok(String... args) {
    Run run =
        run(Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray(String[]::new));
    assertThat(run.status).as(run.err + run.out).isZero();
    return run.json();
  }

  /** Runs a command that must be refused and change nothing, and returns what it said. */
  public String refused(String... args) {
    Map<String, String> before = state();
    Run run = run(args);
    assertThat(run.status).as(run.err + run.out).isEqualTo(1);
    assertThat(state()).isEqualTo(before);
    return run.err;
  }

  public JsonNode diagnostics(String... args) {
    return run(Stream.concat(Stream.of("check", "--format", "json"), Stream.of(args))
            .toArray(String[]::new))
        .json()
        .get("diagnostics");
  }

  public List<String> rules(String... args) {
    return diagnostics(args).findValuesAsText("rule");
  }

  /** Each citation's status and, if it drifted, where its code is now. */
  public List<String> anchors() {
    return ok("anchors")
        .get("anchors")
        .valueStream()
        .map(
            anchor -> {
              JsonNode now = anchor.path("now");
              String status = anchor.get("status").asText();
              boolean placed =
                  !now.isMissingNode() && (status.equals("moved") || status.equals("changed"));
              return status
                  + (placed
                      ? " "
                          + now.get("path").asText()
                          + (now.has("startLine")
                              ? ":" + now.get("startLine") + "-" + now.get("endLine")
                              : "")
                      : "");
            })
        .toList();
  }

  public Fixture assertFindings(String marked) {
    var expected = new TreeMap<>(files(marked));
    expected.values().removeIf(text -> !text.contains("«"));
    var actual = new TreeMap<String, String>();
    diagnostics()
        .valueStream()
        .collect(groupingBy(found -> found.get("file").asText()))
        .forEach((path, found) -> actual.put(path, mark(path, found)));
    assertThat(actual).isEqualTo(expected);
    return this;
  }

  private String mark(String path, List<JsonNode> findings) {
    var text = new Text(Decoded.of(bytes(path)).content());
    var marks = new TreeMap<Integer, String>();
    for (JsonNode found : findings) {
      marks.merge(
          text.offset(found.get("line").asInt() - 1, found.get("column").asInt() - 1),
          "«" + found.get("rule").asText() + "|",
          String::concat);
      marks.merge(
          text.offset(found.get("endLine").asInt() - 1, found.get("endColumn").asInt() - 1),
          "»",
          String::concat);
    }
    return Edit.apply(
        text.content(),
        marks.entrySet().stream()
            .map(mark -> Edit.insert(mark.getKey(), mark.getValue()))
            .toList());
  }

  /**
   * Applies the safe fixes, which must settle in one run and add no finding. Returns a file's text.
   */
  public String fixed(String path) {
    List<String> before = rules();
    Map<String, String> files = state();
    JsonNode report = run("check", "--fix", "--format", "json").json();
    assertThat(report.get("fixed").asInt() > 0).isEqualTo(!state().equals(files));
    List<String> after = rules();
    assertThat(report.get("diagnostics").findValuesAsText("rule")).isEqualTo(after);
    for (String rule : after) {
      assertThat(Collections.frequency(after, rule))
          .as(rule)
          .isLessThanOrEqualTo(Collections.frequency(before, rule));
    }
    assertThat(run("check", "--fix", "--format", "json").json().get("fixed").asInt()).isZero();
    return read(path);
  }

  /** The text of a file after each fix of its first finding, by the fix's title. */
  public Map<String, String> fixes(String path) {
    var engine = new Engine(root);
    Subject subject =
        engine.subject(engine.snapshot(), engine.snapshot().named(path).orElseThrow());
    var texts = new LinkedHashMap<String, String>();
    Finding first = engine.linter().all(subject).get(0);
    Stream.concat(first.fixes(subject).stream(), first.ignoring(subject).stream())
        .forEach(fix -> texts.put(fix.title(), Edit.apply(subject.text().content(), fix.edits())));
    return texts;
  }
}
