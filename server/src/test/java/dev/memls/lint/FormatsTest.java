package dev.memls.lint;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FormatsTest {
  @Test
  void everyToolsFilesAreFoundEvenWhenGitIgnoresThem() {
    List<String> memory =
        List.of(
            "AGENTS.md",
            "pkg/AGENTS.override.md",
            "CLAUDE.local.md",
            ".claude/rules/api/style.md",
            ".claude/agent-memory/reviewer/note.md",
            "memory-bank/productContext.md",
            ".serena/memories/firing/cooling.md",
            ".docs/CONTEXT_MAP.md",
            "LEARNING_GRAPH.md",
            ".lwc/wiki/concepts/cooling.md",
            "global/wiki/global/glaze.md",
            ".github/copilot-instructions.md",
            ".cursor/rules/a.mdc",
            ".cursorrules",
            "docs/imported.md",
            "docs/deeper.md");
    Fixture project =
        Fixture.committed(
            "-- .gitignore --\n.lwc\n.serena\nCLAUDE.local.md\n-- README.md --\nA fact.\n-- node_modules/a/AGENTS.md --\nA fact.\n");
    memory.forEach(path -> project.write(path, "A fact.\n"));
    project
        .link("CLAUDE.md", "AGENTS.md")
        .append("CLAUDE.local.md", "# See @docs/imported.md\n")
        .append("docs/imported.md", "# And @deeper.md\n");
    assertThat(project.ok("query", "fact").findValuesAsText("file"))
        .containsExactlyInAnyOrderElementsOf(memory);
    assertThat(project.rules()).isEmpty();
  }

  @Test
  void aMentionIsStaleOnlyIfItOnceExistedAndTheTextClaimsItStillDoes() {
    String notes =
        """
        -- pkg/AGENTS.md --
        # Guide
        - Stale: `«evidence-missing|db/pool.py»`, `«evidence-missing|pool.py»`, `«evidence-moved|jobs/»` and `sh «evidence-moved|jobs/nightly.sh»`.
        - Fine: `cart.py`, `src/cart.py`, `never/was.py`, `out/app.js`, `pkg/*/*.py`, `/checkout`, `acme/sdk`, `vendored.py`.
        - Removed `db/pool.py` for good.
        - ~~`db/pool.py`~~
        - There is no `db/pool.py`.
        - 2026-03-04: tuned `db/pool.py`.
        - `db/pool.py` 已删除

        ## Files modified
        - `db/pool.py`

        ## Changelog
        - Tuned `db/pool.py`.
        """;
    Fixture project =
        Fixture.committed(
            notes
                + "-- pkg/src/cart.py --\n-- db/pool.py --\npool\n-- jobs/nightly.sh --\nrun it\n-- out/app.js --\n-- vendor/vendored.py --\n");
    project
        .delete("db")
        .delete("out")
        .delete("vendor")
        .write(".gitignore", "out/\n")
        .move("jobs", "cron")
        .commit("Tidy")
        .assertFindings(notes);
    assertThat(project.fixed("pkg/AGENTS.md")).contains("`cron/` and `sh cron/nightly.sh`");
  }

  @Test
  void aRenameIsOfferedAndNotAppliedWhereTheOldPathWasOnlyHinted() {
    Fixture project =
        Fixture.committed("-- AGENTS.md --\nSee `pool.py`.\n-- db/pool.py --\npool\n")
            .move("db/pool.py", "db/pools.py")
            .commit("Rename");
    assertThat(project.fixes("AGENTS.md"))
        .containsEntry("Update the citation to db/pools.py", "See `db/pools.py`.\n");
    assertThat(project.fixed("AGENTS.md")).isEqualTo("See `pool.py`.\n");
  }

  @Test
  void linksBetweenNotesAreCheckedAsEachToolResolvesThem() {
    Fixture.check(
        """
        -- .claude/memory/MEMORY.md --
        - [Cold fixture](feedback_cold.md) — glaze tests
        - [Gone](«dangling-link|project_gone.md») — nothing
        - An unlinked bullet.
        -- .claude/memory/feedback_cold.md --
        ---
        name: cold-fixture
        description: Glaze tests need the cold fixture
        metadata:
          type: feedback
        ---
        See [[Unlisted Note]], [[«dangling-link|warm-fixture»]] and `[[code]]`.
        -- .claude/memory/unlisted.md --
        «incomplete-page|«orphan-page|---»»
        name: Unlisted note
        type: project
        ---
        Back to [[cold-fixture|the fixture]].
        -- .serena/memories/a.md --
        See `mem:firing/cooling`, mem:«dangling-link|firing/heating» and `mem:global/style`.
        -- .serena/memories/firing/cooling.md --
        -- CLAUDE.md --
        Follow @AGENTS.md and @«dangling-link|docs/firing.md», not @Override, @acme/sdk, a@example.com, `@x.md` or @~/mine.md.
        -- AGENTS.md --
        What is imported imports too: @«dangling-link|nothing.md».
        -- pkg/AGENTS.md --
        Only Claude Code imports @nothing.md, and [[this]] is text.
        """
            .replace("«incomplete-page|«orphan-page|", "«orphan-page|«incomplete-page|"));
  }

  @Test
  void lwcPagesAreCheckedAndNeverChanged() {
    String wiki =
        """
        -- .lwc/wiki/index.md --
        - [[concepts/cooling|Cooling]]
        -- .lwc/wiki/concepts/cooling.md --
        «incomplete-page|«incomplete-page|---»»
        type: "concept"
        sources:
          []
        ---
        Follows [[«dangling-link|firing-schedule»#part|the schedule]], in `«evidence-moved|a.py:1»`.
        """;
    Fixture project =
        Fixture.committed(wiki + "-- a.py --\nx = 1\n").prepend("a.py", "\n").assertFindings(wiki);
    Map<String, String> before = project.state();
    project.ok("check", "--fix");
    project.ok("pin");
    assertThat(project.state()).isEqualTo(before);
    assertThat(project.refused("remove", ".lwc/wiki/concepts/cooling.md:6")).contains("LWC");
  }

  @Test
  void aFactIsADuplicateOnlyInFilesThatLoadTogether() {
    Fixture.check(
        """
        -- AGENTS.md --
        - %1$s
        - Run the tests.
        -- CLAUDE.md --
        - %1$s
        -- pkg/AGENTS.md --
        - «duplicate-entry|%1$s»
        - Run the tests.
        """
            .formatted("Prices are whole numbers of cents, and are never floating point."));
  }

  @Test
  void aCopyOfAWholeFileIsOneFinding() {
    String facts =
        IntStream.range(0, 9)
            .mapToObj(
                i ->
                    "- Rule "
                        + i
                        + ": prices are whole numbers of cents, and never floating point.\n")
            .collect(joining());
    assertThat(
            Fixture.plain("")
                .write("CLAUDE.md", facts)
                .write("a/CLAUDE.md", facts)
                .run("check")
                .out())
        .contains("So are 8 more", "1 warning. Checked 0 claims in 2 files.");
  }

  @Test
  void theFirstLineThatIsNeverReadIsMarked() {
    String index = ".claude/memory/MEMORY.md";
    Fixture project =
        Fixture.plain("").write(index, "---\na: b\n---\n<!-- free -->\n" + "- note\n".repeat(200));
    assertThat(project.rules()).isEmpty();
    assertThat(project.append(index, "- more\n").diagnostics().findValuesAsText("line"))
        .containsExactly("205");
    assertThat(
            project
                .write(index, ("- " + "語".repeat(333) + "\n").repeat(30))
                .diagnostics()
                .findValuesAsText("line"))
        .containsExactly("25");
    String kibibyte = "x".repeat(1022) + "\n\n";
    project
        .delete(index)
        .write("AGENTS.md", kibibyte.repeat(30))
        .write("a/b/AGENTS.md", kibibyte.repeat(3))
        .write("c/AGENTS.md", kibibyte.repeat(3))
        .write("c/AGENTS.override.md", "Short.\n");
    assertThat(project.run("check").out())
        .startsWith("a/b/AGENTS.md:5:1: warning over-budget")
        .contains("c/AGENTS.md:1:1: warning never-loaded", "2 warnings. ");
  }

  @Test
  void claudeCodesNotesInTheHomeFolderCiteTheirProject() {
    Fixture project =
        Fixture.committed("-- my_app.v2/.memls.json --\n{}\n-- my_app.v2/src/a.py --\nx = 1\n")
            .in("my_app.v2");
    String note =
        ".claude/projects/"
            + project.root.toString().replaceAll("[^A-Za-z0-9]", "-")
            + "/memory/note.md";
    Fixture home = Fixture.plain("").write(note, "See `src/a.py` and `src/a.py:9`.\n");
    assertThat(home.ok("anchors", note).findValuesAsText("status"))
        .containsExactly("current", "missing");
  }

  @Test
  void aRenamedImportIsOfferedItsNewPath() {
    assertThat(
            Fixture.committed("-- CLAUDE.md --\n@docs/a.md\n-- docs/a.md --\nRules.\n")
                .move("docs/a.md", "guide.md")
                .commit("Rename")
                .fixes("CLAUDE.md"))
        .containsEntry("Change to guide.md", "@guide.md\n");
  }
}
