package dev.memls.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.platform.Limits;
import dev.memls.platform.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OddCitationsTest {
  @Test
  void whatOnlyLooksLikeACitationIsNone() {
    Fixture project =
        Fixture.check(
            """
        -- src/a.py --
        x = 1
        -- test/a.py --
        -- .gitignore --
        *.log
        -- MEMORY.md --
        - [kind:config] [area:a] `localhost:8080`, `node:20`, `std::vec`, `owner/repo#12`, `test:unit`, example.com:443, and/or Node.js, `application/json`.
        - [kind:config] [area:a] `src/debug.log`, `other/repo.py`, `src/*.py`, `src/a.x`, `/api/users`; `src/old.py` was removed.
        - [kind:config] [area:a] `«evidence-missing|src/b.py»`, `«evidence-missing|lib/c.py:3»`, «evidence-missing|file:NOTES», [x](«evidence-missing|gone.txt»), `«evidence-missing|data.bin:1@1f3a9c2e»`.
        - [kind:config] [area:a] `«evidence-missing|src/a.py:0»`, `«evidence-missing|src/a.py:3-1»`, `«evidence-missing|src/a.py:2»`, `«evidence-missing|src/a.py:99999999999999999999»`.
        """);
    assertThat(project.run("check").out())
        .contains("Lines count from 1", "ends before it starts", "has only 1 line.");
  }

  @Test
  void nothingOutsideTheProjectIsRead() {
    Fixture outer = Fixture.plain("-- private.py --\nPRIVATE = 1\n-- app/.memls.json --\n{}\n");
    Fixture project =
        outer
            .in("app")
            .link("link.py", "../private.py")
            .link("up", "..")
            .write("big.py", "x\n".repeat(Limits.SOURCE_FILE_BYTES))
            .write("image.py", new byte[] {1, 0, 2});
    project.write(
        "MEMORY.md",
        "- [kind:bug] [area:a] `../private.py:1` `"
            + outer.root
            + "/private.py:1` `link.py:1` `up/private.py#PRIVATE` `big.py:1` `image.py:1`\n");
    assertThat(project.anchors()).hasSize(6).containsOnly("unverified");
    assertThat(project.ok("anchors").findValuesAsText("note").toString())
        .contains("outside the project", "larger than 2 MiB", "binary");
    assertThat(project.ok("pin").get("pinned").asInt()).isZero();
  }

  @Test
  void ignoredTextIsNeitherShownNorCached() throws IOException {
    Fixture project =
        Fixture.committed(
            "-- .gitignore --\nlocal.py\n-- local.py --\nhidden_value = 1\n-- MEMORY.md --\n- [kind:bug] [area:a] `local.py:1`\n");
    project.ok("pin");
    assertThat(
            project
                .write("local.py", "hidden_value = 2\n")
                .run("anchors", "--diff", "--format", "json")
                .out())
        .contains("changed")
        .doesNotContain("hidden_value");
    try (Stream<Path> cached =
        Files.walk(Files.createDirectories(UserFolders.cache().resolve("pins")))) {
      assertThat(
              cached
                  .filter(Files::isRegularFile)
                  .map(file -> Fixture.io(() -> Files.readString(file))))
          .noneMatch(text -> text.contains("hidden_value"));
    }
  }

  @Test
  void submodulesWorktreesAndSubfoldersWork() {
    Fixture library = Fixture.committed("-- lib.py --\nx = 1\n");
    Fixture project =
        Fixture.committed(
            "-- app/.memls.json --\n{}\n-- app/a.py --\ny = 1\n-- app/MEMORY.md --\n- [kind:bug] [area:a] `a.py:1` `dep/lib.py:1`\n");
    project.git("submodule", "add", "-q", library.root.toString(), "app/dep");
    project.commit("Depend").prepend("app/a.py", "\n").commit("Shift");
    assertThat(project.in("app").anchors()).containsExactly("moved a.py:2-2", "unverified");
    Path linked = Fixture.scratch().resolve("linked");
    project.git("worktree", "add", "-q", linked.toString());
    assertThat(project.in(linked + "/app").run("anchors").out())
        .contains("moved a.py:1 -> a.py:2", "not checked out");
  }

  @Test
  void nothingThatTheGitConfigurationNamesIsRun() {
    Fixture project =
        Fixture.committed(
            "-- .gitattributes --\n* filter=x\n-- a.py --\ny = 1\n-- MEMORY.md --\n- [kind:bug] [area:a] `a.py:1`\n");
    Stream.of("filter.x.clean", "filter.x.smudge", "core.fsmonitor")
        .forEach(key -> project.git("config", key, "touch " + project.root.resolve("ran")));
    project.write("a.py", "y = 2\n").ok("check", "--since", "HEAD");
    project.ok("checkpoint");
    assertThat(project.has("ran")).isFalse();
  }

  @Test
  void refsListsWhoCitesSomeCodeWhereItIsNow() {
    Fixture project =
        Fixture.committed(
                "-- a.py --\none\ntwo\n-- MEMORY.md --\n- [kind:bug] [area:a] `a.py:1`\n- [kind:bug] [area:a] `a.py:2`\n- [kind:bug] [area:a] `a.py`\n")
            .prepend("a.py", "zero\n");
    assertThat(project.ok("refs", "a.py:3").findValuesAsText("text")).containsExactly("a.py:2");
    assertThat(project.ok("refs", "a.py").get("anchors")).hasSize(3);
  }

  @Test
  void sinceReportsOnlyWhatTheBranchTouched() {
    Fixture project =
        Fixture.committed(
                """
        -- a.py --
        a = 1
        -- b.py --
        b = 1
        -- MEMORY.md --
        - [kind:odd] [area:a] An old fault.
        - [kind:bug] [area:a] `a.py:1`
        - [kind:bug] [area:a] `b.py:1`
        - [kind:bug] [area:a] All of `b.py`.
        """)
            .write("a.py", "a = 2\n")
            .commit("Old drift");
    project.git("checkout", "-qb", "topic");
    project
        .write("b.py", "b = 2\n")
        .commit("Drift")
        .append("MEMORY.md", "- [kind:bug] A new fault.\n");
    JsonNode report = project.run("check", "--since", "main", "--format", "json").json();
    assertThat(report.get("diagnostics").findValuesAsText("line")).containsExactly("3", "5");
    assertThat(report.get("mentions").findValuesAsText("line")).containsExactly("4");
  }

  @Test
  void aGitIgnoredStoreStillHasMissingEvidence() {
    Fixture.check(
        "-- .gitignore --\n.ai/\n-- .ai/MEMORY.md --\n- [kind:bug] [area:a] `«evidence-missing|src/gone.py:3»`\n");
  }

  @Test
  void aNameIsSoughtInEachFileThatThePathMayMean() {
    Fixture.check(
        """
        -- package.json --
        {"workspaces": ["ui"]}
        -- ui/package.json --
        {"exports": "./index.js"}
        -- ui/AGENTS.md --
        - List a new module in `package.json#exports`.
        - List a new package in `package.json#workspaces`.
        - List a new program in `«evidence-missing|package.json#bin»`.
        """);
  }
}
