package dev.memls.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Entries that read the same keep their own baselines. */
class EqualEntriesTest {
  private static final String PORT = "def port():\n    return 8080 + offset_for_this_host()\n";
  private static final String NAME = "def name():\n    return 'shop' + suffix_for_this_host()\n";

  /** {@code OLD} is the first bullet, and {@code NEW} an equal one written after the code moved. */
  @ParameterizedTest
  @CsvSource({
    "## Port|OLD, ## Name|NEW|## Port|OLD, current moved",
    "## Port|OLD, ## Port|OLD|## Name|NEW, moved current",
    "## The port|OLD, ## Name|NEW|## The port and host|OLD, current moved",
    "- Port|  OLD, - Name|  NEW|- Port|  OLD, current moved",
    "Port:||OLD, Name:||NEW||Port:||OLD, current moved",
    "- Port.|OLD, - Name.|NEW|- Port.|OLD, current moved",
    "## Web|### Port|OLD, ## Shop|### Port|NEW|## Web|### Port|OLD, current moved"
  })
  void whetherOrNotTheNewOneIsCommitted(String before, String after, String statuses) {
    Fixture project =
        Fixture.committed("-- a.py --\n" + PORT + "-- AGENTS.md --\n" + memory(before));
    project.prepend("a.py", NAME).commit("Add the name").write("AGENTS.md", memory(after));
    String expected = statuses.replace("moved", "moved a.py:3-4");

    assertThat(String.join(" ", project.anchors()))
        .isEqualTo(expected.replace("current", "unverified"));
    assertThat(String.join(" ", project.commit("Remember").anchors())).isEqualTo(expected);
    assertThat(project.fixed("AGENTS.md").replaceAll("@\\w+", ""))
        .isEqualTo(memory(after.replace("OLD", "- It is set in `a.py:3-4`.")));
  }

  private static String memory(String sketch) {
    return sketch.replace('|', '\n').replaceAll("OLD|NEW", "- It is set in `a.py:1-2`.") + "\n";
  }
}
