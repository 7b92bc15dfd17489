package dev.memls.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A statement keeps its history wherever it goes. */
class OriginsTest {
  private static final String NOTES =
      "- Call `load_rows()` before any write to the ledger.\n- The limit is ten, in `b.py:1-2`.\n";

  private final Fixture project =
      Fixture.committed(
              "-- a.py --\ndef load_rows(): pass\n-- b.py --\ndef limit():\n    return 10\n-- CLAUDE.md --\n- Be brief.\n"
                  + NOTES)
          .update("-- a.py --\nx = 1\n-- b.py --\ndef limit():\n    return 99\n");

  /** Enough of them that the code is no longer that of shortly before. */
  @BeforeEach
  void commitsPass() {
    IntStream.range(0, 12).forEach(i -> project.write("log.txt", "" + i).commit("Step"));
  }

  @Test
  void throughAMoveBeforeAndAfterItsCommit() {
    project.write("CLAUDE.md", "- Be brief.\n").write(".claude/rules/ledger.md", NOTES);
    assertThat(project.rules()).containsExactly("stale-name", "evidence-changed");
    assertThat(project.commit("Move").rules()).containsExactly("stale-name", "evidence-changed");
  }

  @Test
  void throughACopyWhoseOriginalGoesLater() {
    project
        .write("AGENTS.md", NOTES)
        .commit("Copy")
        .write("CLAUDE.md", "@AGENTS.md\n")
        .commit("Cut");
    assertThat(project.rules()).containsExactly("stale-name", "evidence-changed");
  }

  @Test
  void otherWordsOnTheSameCodeAreNew() {
    project
        .write("CLAUDE.md", "- Be brief.\n")
        .write(
            "AGENTS.md",
            "- Plugins may define `load_rows()`.\n- Batches are capped by `b.py:1-2`.\n");
    assertThat(project.commit("Write anew").rules()).isEmpty();
  }
}
