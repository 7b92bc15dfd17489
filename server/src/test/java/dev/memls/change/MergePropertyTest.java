package dev.memls.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Seeded merges of generated prose, beside what {@code git merge} makes of the same files. */
class MergePropertyTest {
  private static final int MERGES = 400;

  private record Merge(String path, String base, String ours, String theirs) {
    String story(String result) {
      return String.join("\n----\n", path, base, ours, theirs, result);
    }
  }

  private static List<Merge> merges;
  private static Fixture byGit;

  @BeforeAll
  static void mergeWithGitAlone() {
    var random = new Random(19);
    merges =
        IntStream.range(0, MERGES)
            .mapToObj(
                i -> {
                  Prose base = Prose.generated(random);
                  return new Merge(
                      i + "/AGENTS.md",
                      base.text(),
                      base.editedBy("o").text(),
                      base.editedBy("t").text());
                })
            .toList();
    byGit = Fixture.committed("");
    merges.forEach(merge -> byGit.write(merge.path, merge.base));
    byGit.commit("Base").git("checkout", "-qb", "theirs");
    merges.forEach(merge -> byGit.write(merge.path, merge.theirs));
    byGit.commit("Theirs").git("checkout", "-q", "main");
    merges.forEach(merge -> byGit.write(merge.path, merge.ours));
    byGit.commit("Ours").tryGit("merge", "theirs");
  }

  /** The steps of the driver that {@code setup} writes, which {@code GitSetupIT} runs whole. */
  private static String drive(Merge merge) {
    Fixture files =
        Fixture.plain("").write("O", merge.base).write("A", merge.ours).write("B", merge.theirs);
    if (files.tryGit("merge-file", "-p", "A", "O", "B").status() == 0
        || !new MergeDriver(
                files.root.resolve("O"),
                files.root.resolve("A"),
                files.root.resolve("B"),
                files.root,
                "")
            .prepare()) {
      files.tryGit("merge-file", "A", "O", "B");
    }
    return files.read("A");
  }

  @Test
  void theDriverIsNeverWorseThanGit() {
    int resolved = 0;
    for (Merge merge : merges) {
      String git = byGit.read(merge.path);
      String result = drive(merge);
      if (!hasMarkers(git)) {
        assertThat(result).as(merge.story(git)).isEqualTo(git);
      } else if (!hasMarkers(result)) {
        assertSaysWhatBothMeant(merge, result);
        resolved++;
      } else {
        assertKeepsWhatWasAdded(merge, result);
      }
    }
    assertThat(resolved).isGreaterThan(MERGES / 50);
  }

  @Test
  void fixIsNeverWorseThanGit() {
    Fixture fixed = byGit.copy();
    fixed.run("check", "--fix");
    int resolved = 0;
    for (Merge merge : merges) {
      String git = byGit.read(merge.path);
      String result = fixed.read(merge.path);
      if (hasMarkers(git) && !hasMarkers(result)) {
        assertSaysWhatBothMeant(merge, result);
        resolved++;
      } else {
        assertKeepsWhatWasAdded(merge, result);
      }
    }
    assertThat(resolved).isGreaterThan(MERGES / 50);
  }

  private static boolean hasMarkers(String text) {
    return text.contains("<<<<<<<");
  }

  private static void assertKeepsWhatWasAdded(Merge merge, String result) {
    assertThat(Prose.places(result).keySet())
        .as(merge.story(result))
        .containsAll(
            Stream.of(merge.ours, merge.theirs)
                .flatMap(side -> Prose.places(side).keySet().stream())
                .filter(name -> !name.startsWith("b"))
                .toList());
  }

  /**
   * Nothing added is lost, nothing deleted returns, and each stands where its last writer put it.
   */
  private static void assertSaysWhatBothMeant(Merge merge, String result) {
    Map<String, String> base = Prose.places(merge.base);
    Map<String, String> ours = Prose.places(merge.ours);
    Map<String, String> theirs = Prose.places(merge.theirs);
    var wanted = new HashMap<>(ours);
    theirs.forEach(
        (name, place) -> {
          if (!place.equals(base.get(name))) {
            wanted.put(name, place);
          }
        });
    wanted
        .keySet()
        .removeIf(
            name ->
                base.containsKey(name) && !(ours.containsKey(name) && theirs.containsKey(name)));
    assertThat(Prose.places(result)).as(merge.story(result)).isEqualTo(wanted);
  }
}
