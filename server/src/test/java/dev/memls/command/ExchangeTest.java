package dev.memls.command;

import static dev.memls.Fixture.MEMORY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fakes;
import dev.memls.Fixture;
import dev.memls.code.Pin;
import dev.memls.platform.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExchangeTest {
  private static final String COLUMBUS =
      """
      {"schema_version": 3,
       "memories": [
         {"id": "mem_007", "kind": "decision", "title": "Retry three times --> always; <!-- really", "tags": ["Firing Loop", "ci"],
          "evidence": [{"path": "kiln.toml", "line_start": 1, "line_end": 1, "blob_oid_at_creation": "66d5232be17617cc0fc806754f1b08d71512c819"}],
          "links": [{"target_type": "symbol", "target_ref": "Oven.fire@oven.py"}], "created_at": "2026-03-04T09:15:02Z", "updated_at": "2026-03-05T09:15:02Z"},
         {"id": "mem_008", "kind": "failure", "title": "[x] Fast  cooling", "body": "It cracks.\\n\\n---\\nid: forged\\n"},
         {"id": "mem_009", "kind": "glossary", "title": "Bisque", "body": "The first firing."}],
       "epics": [{"id": "epic_001", "title": "Glazes", "status": "in_progress", "events": [{"status": "todo", "created_at": "2026-03-04T09:15:02Z"}]}],
       "stories": [{"id": "story_001", "title": "Mix", "status": "todo", "epic": "epic_001"}],
       "tasks": [{"id": "task_001", "title": "Weigh", "body": "Twice.", "status": "done", "epic": "epic_001", "story": "story_001", "refs": [{"target_type": "memory", "target_ref": "mem_007"}]}]}
      """;

  private static final String FUSION =
      """
      -- _index.json --
      [{"key": "glaze-tests", "scope": "project", "scope_id": "", "content": "Glaze tests need the cold fixture.", "memory_type": "feedback", "tags": ["CI"], "related": ["steps"],
        "created_at": "2026-03-04T09:15:02.120394+00:00", "updated_at": "2026-03-05T09:15:02+00:00", "usage_count": 0},
       {"key": "steps", "scope": "project", "content": "One.\\nTwo.", "memory_type": "project", "tags": [], "updated_at": "2026-03-04T09:15:02+00:00"}]
      """;

  private final Fixture project =
      Fixture.committed(
          "-- kiln.toml --\nretries = 3\n-- oven.py --\nclass Oven:\n    def fire(self): pass\n");

  private static JsonNode json(String text) {
    return Json.read(text, JsonNode.class, "test");
  }

  private static Fixture fusionFolder() {
    return Fixture.plain(FUSION)
        .write("steps.md", "\n\n<!-- 2026-03-04T09:15:02+00:00 -->\nOne.\nTwo.")
        .write(
            "glaze-tests.md",
            "\n\n<!-- 2026-03-04T09:15:02.120394+00:00 -->\nAn older text.\n\n<!-- 2026-03-05T09:15:02+00:00 -->\nGlaze tests need the cold fixture.");
  }

  @Test
  void columbusComesBackWholeAndASecondImportAddsNothing() {
    assertThat(project.pipe(COLUMBUS, "import", "-").out()).startsWith("Imported 6; 0 present");
    assertThat(project.rules()).isEmpty();
    assertThat(project.state().keySet().stream().filter(path -> path.startsWith(".ai/notes/")))
        .hasSize(5);
    assertThat(project.ok("export", "--to", "columbus")).isEqualTo(json(COLUMBUS));
    Map<String, String> once = project.state();
    assertThat(project.pipe(COLUMBUS, "import", "-").out()).startsWith("Imported 0; 6 present");
    assertThat(project.state()).isEqualTo(once);
  }

  @Test
  void evidenceIsPinnedFromTheRecordedBlob() {
    project.write("kiln.toml", "retries = 5\n").commit("More").pipe(COLUMBUS, "import", "-");
    assertThat(project.read(MEMORY))
        .contains(
            "- [kind:decision] [topic:firing-loop] [topic:ci] Retry",
            "`kiln.toml:1@" + Pin.of(List.of("retries = 3")) + "`, `symbol:Oven.fire`");
    assertThat(project.anchors()).containsExactly("changed kiln.toml:1-1", "unverified");
  }

  @Test
  void anEditShowsInTheExportAndVersionFourSaysWhatItDrops() {
    project.pipe(COLUMBUS, "import", "-");
    project.ok("update", "mem_007", "--text", "Retry twice.");
    project.ok("add", "Own fact.", "--tags", "kind:plan,area:a", "--evidence", "kiln.toml:1");
    Fixture.Run export = project.run("export", "--to", "columbus", "--schema-version", "4");
    assertThat(export.json().at("/memories/0").toString())
        .contains("\"title\":\"Retry twice.\"", "\"kind\":\"adr\"", "Firing Loop", "66d5232b");
    assertThat(export.json().at("/memories/1").toString())
        .contains("\"id\":\"mem_001\"", "\"kind\":\"plan\"", "66d5232b");
    assertThat(export.err()).contains("epic_001 is left out");
    assertThat(project.pipe(export.out(), "import", "-").out()).startsWith("Imported 0");
  }

  @Test
  void aRecordWithASecretIsRefusedByNameAndTheRestComeIn() {
    Fixture.Run run =
        project.pipe(COLUMBUS.replace("The first firing.", Fakes.GITHUB), "import", "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out() + run.err())
        .contains("Imported 5", "mem_009: Refused (secret)")
        .doesNotContain(Fakes.GITHUB);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"schema_version\": 3, \"memories\": [",
        "{\"schema_version\": 5}",
        "{\"schema_version\": 4, \"memories\": [{\"title\": \"Fine\"}, {\"id\": \"mem_2\"}]}",
        "{\"schema_version\": 4, \"memories\": 1}",
        "[1]",
        "{}"
      })
  void aMalformedFileChangesNothing(String input) {
    Map<String, String> before = project.state();
    assertThat(project.pipe(input, "import", "-").err())
        .startsWith("memls: Nothing was imported")
        .hasLineCount(1);
    assertThat(project.state()).isEqualTo(before);
  }

  @Test
  void aFusionFolderComesBackWhole() {
    Fixture source = fusionFolder();
    Fixture target = Fixture.plain("");
    project.ok("import", source.root.toString());
    assertThat(project.ok("import", source.root.toString()).get("present").asInt()).isEqualTo(2);
    project.ok("export", target.root.toString(), "--to", "fusion");
    assertThat(json(target.read("_index.json"))).isEqualTo(json(source.read("_index.json")));
    assertThat(target.delete("_index.json").state())
        .isEqualTo(source.delete("_index.json").state());
  }

  @Test
  void fusionRecordsThatDisagreeWithTheirFilesOrLeaveTheFolderAreRefused() {
    Fixture source =
        fusionFolder()
            .replace("_index.json", "\"key\": \"steps\"", "\"key\": \"../x\"")
            .append("glaze-tests.md", " Edited by hand.");
    assertThat(project.refused("import", source.root.toString()))
        .contains(
            "../x: Refused: its key",
            "glaze-tests.md does not end in",
            "steps.md: Refused: _index.json does not list it");
  }

  @Test
  void lwcPagesKeepTheirNamesAndLinks() {
    String page =
        "---\ntype: \"concept\"\ntitle: \"%s\"\nsources:\n  []\nprovenance:\n  - \"hypothesis\"\nsummary: \"In short\"\n---\n\nSee [[%s]].\n";
    Fixture wiki =
        Fixture.plain("-- wiki/index.md --\n# Index\n")
            .write("wiki/concepts/cooling.md", page.formatted("Cooling curve", "firing"))
            .write("wiki/concepts/firing.md", page.formatted("Firing", "cooling"));
    assertThat(project.ok("import", wiki.root.toString()).get("imported").asInt()).isEqualTo(2);
    assertThat(project.ok("import", wiki.root.toString()).get("imported").asInt()).isZero();
    assertThat(project.read(".ai/notes/cooling.md"))
        .contains(
            "title: \"Cooling curve\"", "provenance: \"hypothesis\"", "summary: \"In short\"");
    assertThat(project.rules()).isEmpty();
  }

  @Test
  void aBackupRestoresEveryFileAndMergesIntoAStoreThatWentOn() {
    project.ok("init");
    project.ok("checkpoint", "--goal", "Fire");
    project
        .append(MEMORY, "- [kind:bug] [area:a] One.\r\n  - Detail.\r\n")
        .write(".ai/tasks/TODO.md", "1. [ ] Go\n");
    String backup = project.run("export").out();
    Fixture fresh = Fixture.plain("");
    fresh.pipe(backup, "import", "-");
    assertThat(fresh.state()).isEqualTo(project.delete("kiln.toml").delete("oven.py").state());
    fresh.write(MEMORY, "- [kind:bug] [area:a] Two.\n").pipe(backup, "import", "-");
    assertThat(fresh.read(MEMORY))
        .isEqualTo("- [kind:bug] [area:a] Two.\n- [kind:bug] [area:a] One.\n  - Detail.\n");
    assertThat(fresh.pipe(backup.replace("tasks/TODO.md", "../x.md"), "import", "-").err())
        .contains("../x.md: Its path");
  }

  @Test
  void anExportOverwritesOnlyAnExportOfItsOwnFormatAndHoldsNoSecret() {
    project
        .write("columbus.json", COLUMBUS)
        .write(MEMORY, "- [kind:config] [area:a] Its password is \"zebracorn\".\n");
    assertThat(project.refused("export", "columbus.json")).contains("is no export in this format");
    assertThat(project.run("export", "--to", "fusion").out())
        .contains("<redacted>")
        .doesNotContain("zebracorn");
  }

  @Test
  void anUnknownKindIsRefusedAndNotGuessed() {
    Fixture.Run run =
        project.pipe(
            COLUMBUS.replace("\"glossary\"", "\"gloss\"").replace("\"decision\"", "\" Decision\""),
            "import",
            "-");
    assertThat(run.err()).contains("mem_009: Refused: its kind, \"gloss\"");
    assertThat(project.read(MEMORY)).contains("[kind:decision]");
  }

  @Test
  void aLaterVersionOfARecordReplacesItAndAnEarlierOneIsNamed() {
    String later =
        COLUMBUS.replace("three times", "five times").replace("2026-03-05", "2026-04-01");
    project.pipe(COLUMBUS, "import", "-");
    assertThat(project.pipe(later, "import", "-").out()).startsWith("Imported 1; 5 present");
    assertThat(project.ok("export", "--to", "columbus")).isEqualTo(json(later));
    assertThat(project.read(project.ok("restore").at("/archives/0/file").asText()))
        .contains("three times");
    assertThat(project.pipe(COLUMBUS, "import", "-").err()).contains("mem_007 differs from");
    assertThat(project.read(MEMORY)).contains("five times", "id: mem_007");
  }

  @Test
  void aFusionTopicThatWentOnReplacesItsEntryAndIsNotRolledBack() {
    Fixture source = fusionFolder();
    project.ok("import", source.root.toString());
    source
        .append("steps.md", "\n\n<!-- 2026-04-01T00:00:00+00:00 -->\nThree.")
        .replace("_index.json", "One.\\nTwo.", "Three.")
        .replace(
            "_index.json",
            "[], \"updated_at\": \"2026-03-04T09:15:02",
            "[], \"updated_at\": \"2026-04-01T00:00:00");
    assertThat(project.run("export", source.root.toString(), "--to", "fusion").err())
        .contains("a later version of steps");
    project.ok("import", source.root.toString());
    assertThat(project.ok("export", "--to", "fusion")).isEqualTo(json(source.read("_index.json")));
  }

  @Test
  void driftedEvidenceIsStaleToColumbusToo() {
    project.ok("add", "Own fact.", "--tags", "kind:plan,area:a", "--evidence", "kiln.toml:1");
    project.write("kiln.toml", "retries = 5\n").commit("More");
    assertThat(project.ok("export", "--to", "columbus").findValuesAsText("blob_oid_at_creation"))
        .containsExactly("66d5232be17617cc0fc806754f1b08d71512c819");
  }

  @Test
  void aTextThatEndsLikeAListOfEvidenceStaysText() {
    String file =
        """
        {"schema_version": 4, "memories": [
          {"id": "mem_001", "kind": "adr", "title": "Ends Evidence: `kiln.toml:1`."},
          {"id": "mem_002", "kind": "adr", "title": "Long", "body": "Ends Evidence: `kiln.toml:1`."}]}
        """;
    project.pipe(file, "import", "-");
    assertThat(project.ok("export", "--to", "columbus")).isEqualTo(json(file));
    assertThat(project.pipe(file, "import", "-").out()).startsWith("Imported 0");
  }

  @Test
  void aBackupHasWhatMemlsKeepsOutsideTheStoreAndFitsItsLimit() {
    project.ok("add", "Ovens are hot.", "--target", "context-map");
    project.write(".ai/verify.json", "[]");
    String large = "word\n\n".repeat(50_000).replace("word", "w".repeat(50));
    for (int day = 1; day <= 4; day++) {
      project.write(".ai/archive/memory/MEMORY-update-2026030" + day + "T000000Z.md", large);
    }
    assertThat(project.run("export", "backup.json").err()).contains("leaves out 1 archive");
    Fixture fresh = Fixture.plain("");
    fresh.ok("import", project.root + "/backup.json");
    assertThat(fresh.state())
        .containsKeys("CONTEXT_MAP.md", ".ai/verify.json", ".ai/archive/memory/.gitignore")
        .doesNotContainKey(".ai/archive/memory/MEMORY-update-20260301T000000Z.md")
        .hasSize(6);
  }

  @Test
  void versionsAreComparedByTimeAndReplacedWhereverTheyStand() {
    String file =
        """
        {"schema_version": 4, "memories": [
          {"id": "mem_001", "kind": "adr", "title": "One %1$s", "created_at": "2026-01-01T00:00:00Z", "updated_at": "%2$s"},
          {"id": "mem_002", "kind": "adr", "title": "Two %1$s", "created_at": "2026-01-01T00:00:00Z", "updated_at": "%2$s"}]}
        """;
    project.pipe(file.formatted("first", "2026-02-01T10:00:00Z"), "import", "-");
    project.replace(MEMORY, "-->\n- ", "-->\n  - ");
    project.pipe(file.formatted("earlier", "2026-02-01T11:00:00+02:00"), "import", "-");
    project.pipe(file.formatted("later", "2026-02-01T10:00:00.5Z"), "import", "-");
    assertThat(project.ok("query").findValuesAsText("text"))
        .containsExactly("One later", "Two later");
  }

  @Test
  void pagesThatShareASlugAreNoVersionsOfEachOther() {
    String page = "---\ntype: \"%1$s\"\ntitle: \"The %1$s\"\nupdated: \"%2$s\"\n---\n\nText.\n";
    Fixture wiki =
        Fixture.plain("")
            .write("wiki/concepts/auth.md", page.formatted("concept", "2026-01-01"))
            .write("wiki/entities/auth.md", page.formatted("entity", "2026-05-01"));
    project.ok("import", wiki.root.toString());
    assertThat(project.ok("import", wiki.root.toString()).get("present").asInt()).isEqualTo(2);
  }

  @Test
  void aBackupKeepsNamesakesApartAndBringsNoIdTwice() {
    project.write("CONTEXT_MAP.md", "- Root.\n").write(".ai/CONTEXT_MAP.md", "- Store.\n");
    project.ok("add", "Old.", "--tags", "kind:bug,area:a", "--id", "a");
    String backup = project.run("export").out();
    Fixture fresh = Fixture.plain("");
    fresh.pipe(backup, "import", "-");
    assertThat(fresh.read("CONTEXT_MAP.md") + fresh.read(".ai/CONTEXT_MAP.md"))
        .isEqualTo("- Root.\n- Store.\n");
    project.ok("update", "a", "--text", "New.");
    assertThat(project.pipe(backup, "import", "-").err()).contains("1 line of the backup");
    assertThat(project.read(MEMORY)).doesNotContain("Old.");
  }
}
