package dev.memls.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexTest {
  private final Fixture project =
      Fixture.committed(
          """
          -- AGENTS.md --
          - Saving is `save_rows` in `lib/deep/b.py:1`.
          -- src/é a.py --
          a = 1
          -- lib/deep/b.py --
          def save_rows(): pass
          """);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update-index --index-version 2",
        "update-index --index-version 4",
        "update-index --split-index",
        "update-index --index-version 4 --split-index",
        "sparse-checkout set --no-sparse-index src",
        "sparse-checkout set --sparse-index src"
      })
  void everyKindOfIndexReadsAsGitListsIt(String command) {
    IntStream.range(0, 200)
        .forEach(i -> project.write("src/" + "long/".repeat(i % 40) + i, "" + i));
    project.commit("More").git("config", "splitIndex.maxPercentChange", "100");
    project.git(command.split(" "));
    project
        .write("src/0", "changed")
        .write("src/160", "changed")
        .write("src/new", "")
        .delete("src/80");
    project.write("src/intended", "").git("add", "src/0", "src/160", "src/new", "src/80");
    project.git("add", "--intent-to-add", "src/intended");

    Repo repo = new RepoCache(project.root).current(project.root);
    List<String> read =
        Fixture.io(
                () ->
                    Index.read(repo.git(), Files.readAllBytes(project.root.resolve(".git/index"))))
            .stream()
            .map(
                one ->
                    "%o %s %s\t%s".formatted(one.mode(), one.id().name(), one.stage(), one.path()))
            .toList();
    assertThat(read)
        .containsExactlyInAnyOrder(project.git("ls-files", "--stage", "-z").split("\0"));
    assertThat(project.run("check", "--staged"))
        .extracting(Fixture.Run::status, Fixture.Run::err)
        .containsExactly(0, "");
    assertThat(project.rules()).isEmpty();
    assertThat(project.ok("check").get("unchecked").isEmpty())
        .isEqualTo(!command.contains("sparse"));

    project.append("AGENTS.md", "- See /home/jdoe/sdk.\n").git("add", "AGENTS.md");
    assertThat(project.rules("--staged")).containsExactly("personal-path");
  }

  @Test
  void aDamagedIndexIsNamed() {
    project.write(".git/index", Arrays.copyOf(project.bytes(".git/index"), 70));
    assertThat(project.run("check", "--staged").err()).contains("index cannot be read", "damaged");
  }
}
