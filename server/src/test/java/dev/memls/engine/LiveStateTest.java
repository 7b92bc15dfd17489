package dev.memls.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.git.Repo;
import dev.memls.memory.Block;
import dev.memls.memory.Document;
import dev.memls.project.Buffer;
import dev.memls.project.Project;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import org.junit.jupiter.api.Test;

class LiveStateTest {
  private final Fixture project =
      Fixture.committed("-- a.py --\nPORT = 1\n-- AGENTS.md --\n- One.\n- Two.\n");
  private final LiveState state = new LiveState(new Project(project.root));

  @Test
  void aSnapshotKeepsWhatItHasRead() {
    Snapshot first = state.snapshot();
    assertThat(first.source("a.py").text()).contains("PORT = 1\n");

    project.write("a.py", "PORT = 2\n");
    state.changedOnDisk();
    assertThat(state.snapshot().source("a.py").text()).contains("PORT = 2\n");
    state.opened("a.py", "PORT = 3\n", 1);
    assertThat(state.snapshot().source("a.py").text()).contains("PORT = 3\n");

    assertThat(first.source("a.py").text()).contains("PORT = 1\n");
  }

  @Test
  void anEditKeepsTheDiskAndTheBlocksThatItDidNotTouch() {
    Buffer buffer = state.opened("AGENTS.md", project.read("AGENTS.md"), 1);
    Snapshot before = state.snapshot();
    Document old = before.recognised("AGENTS.md").orElseThrow().document();

    state.edited("AGENTS.md", buffer.edited(Edit.insert(2, "Just "), false));

    assertThat(state.snapshot().disk()).isSameAs(before.disk());
    assertThat(
            state
                .snapshot()
                .recognised("AGENTS.md")
                .orElseThrow()
                .document()
                .changeSince(old)
                .came())
        .extracting(Block::source)
        .containsExactly("- Just One.\n");
  }

  @Test
  void historyIsKeptUntilHeadMovesOrAFetchBringsMore() {
    Fixture clone = project.commit("Second").commit("Third").cloned("--depth", "1");
    var cloned = new LiveState(new Project(clone.root));
    Repo first = cloned.snapshot().requireRepo("The test");

    clone.write("a.py", "PORT = 2\n");
    assertThat(cloned.readAgain().requireRepo("The test")).isSameAs(first);

    clone.git("fetch", "-q", "--unshallow");
    Repo deepened = cloned.readAgain().requireRepo("The test");
    assertThat(deepened.log(deepened.head().orElseThrow(), null, 9)).hasSize(3);

    clone.commit("Fourth");
    assertThat(cloned.readAgain().disk().history().orElseThrow().changes("a.py")).hasSize(2);
  }
}
