package dev.memls.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What a release stored opens whole. {@link SampleWriter} shows how each sample was written. */
class StoredFilesIT {
  private static final String MEMORY = ".ai/MEMORY.md";
  private static final String TAGS = "--tags=kind:decision,area:shop";

  @TestFactory
  Stream<DynamicTest> entriesKeepTheirTextTagsAndClosingComments() throws IOException {
    return inEachRelease(
        memls -> {
          JsonNode entries = memls.ok("query").get("entries");
          assertThat(entries.findValuesAsText("text"))
              .contains(
                  "A line for system.",
                  "A line for rules.",
                  "A line for debug.",
                  "A line for context-map.",
                  "A line for learning-graph.");
          assertHas(
              entries,
              """
              {text: 'Prices are in cents; “€” is 通貨.', id: 'cents', provenance: 'user-provided', type: 'feedback',
               tags: ['kind:convention', 'area:billing', 'tech:sql', 'env:prod', 'topic:money', 'scope:core']}""");
          assertHas(entries, "{text: 'Carts last a day.', tags: ['kind:decision', 'area:shop']}");
          assertHas(entries, "{text: 'The shop starts in main.', file: '.ai/REPO_MAP.md'}");
          assertThat(memls.project().read(MEMORY))
              .contains("updated: " + entries.findValue("updated").asText() + ";");
          assertThat(memls.ok("check").findValuesAsText("rule")).isSubsetOf("stale-map");
        },
        Sample.ENTRIES);
  }

  @TestFactory
  Stream<DynamicTest> aPageKeepsItsFrontMatterBodyAndEvidence() throws IOException {
    return inEachRelease(
        memls -> {
          JsonNode entries = memls.ok("query").get("entries");
          assertHas(
              entries,
              """
              {file: '.ai/notes/deploying.md', id: 'deploying', tags: ['kind:workflow', 'area:release'],
               provenance: 'agent-observed', type: 'reference', evidence: 'current'}""");
          assertThat(entries.findValuesAsText("text"))
              .containsSubsequence("Deploying: \"the\" steps", "Build.", "Upload.");
          assertThat(memls.project().read(".ai/notes/deploying.md"))
              .contains("updated: \"" + entries.at("/0/updated").asText() + "\"");
        },
        Sample.PAGES);
  }

  @TestFactory
  Stream<DynamicTest> everyPinStillMatchesItsCode() throws IOException {
    return inEachRelease(
        memls ->
            assertThat(memls.ok("anchors").get("anchors"))
                .allSatisfy(
                    anchor ->
                        assertThat(anchor.get("status").asText())
                            .as("%s", anchor)
                            .isEqualTo("current"))
                .extracting(anchor -> anchor.get("text").asText())
                .containsExactly(
                    "src/shop.py:4@32ce38ef",
                    "src/shop.py:1-4@3344285c",
                    "src/shop.py#Shop.port@54c261d9",
                    "symbol:total@ca4b4acf",
                    "docs/guide.md#setup@1d1e7e38",
                    "src/shop.py",
                    "src/latin1.py:1-2@460d71fe",
                    "src/mixed.txt:1@561951c2",
                    "src/mixed.txt:2@3a4a6127",
                    "src/mixed.txt:3@61d65a89",
                    "src/utf16le.py:1-2@460d71fe",
                    "src/utf16be.py:1-2@460d71fe",
                    "src/bom_crlf.py:1-2@460d71fe",
                    "../src/shop.py#L7-L8 \"@ca4b4acf\""),
        Sample.PINS);
  }

  @TestFactory
  Stream<DynamicTest> memoryWithAByteOrderMarkIsReadAndRestoredByteForByte() throws IOException {
    return inEachRelease(
        memls -> {
          JsonNode entries = memls.ok("query").get("entries");
          assertHas(
              entries, "{id: 'cafe', tags: ['kind:decision', 'area:shop'], evidence: 'current'}");
          assertThat(entries.findValuesAsText("text"))
              .singleElement()
              .asString()
              .startsWith("Café, 通貨 and 🍰.");
          memls.ok("restore", memls.ok("restore").at("/archives/0/file").asText());
          assertThat(memls.project().bytes(MEMORY)).isEqualTo(memls.project().bytes("before.bin"));
        },
        Sample.UTF8_BOM_CRLF,
        Sample.UTF16_LE,
        Sample.UTF16_BE);
  }

  @TestFactory
  Stream<DynamicTest> aStampedMapIsCurrent() throws IOException {
    return inEachRelease(
        memls -> assertHas(List.of(memls.ok("map", "status")), "{status: 'CURRENT', entries: 1}"),
        Sample.MEMLS_MAP,
        Sample.OPENCAW_MAP,
        Sample.HEPHAERA_MAP);
  }

  @TestFactory
  Stream<DynamicTest> aCheckpointIsCarriedIntoTheNext() throws IOException {
    return inEachRelease(
        memls -> {
          assertHas(
              List.of(memls.ok("checkpoint")),
              """
              {goal: 'Ship: the "cart"', status: 'half done', done: ['Add items'],
               next: ['Remove items', 'Pay'], keyFiles: ['cart.js']}""");
          assertThat(memls.ok("handoff").get("prompt").asText())
              .contains("No test card", "SHOP_URL", "Mind the café");
        },
        Sample.CHECKPOINT);
  }

  @TestFactory
  Stream<DynamicTest> everyArchiveIsListedAndRestoredByteForByte() throws IOException {
    return inEachRelease(
        memls -> {
          var restored = new ArrayList<String>();
          for (JsonNode archive : memls.ok("restore").get("archives")) {
            String original = archive.get("original").asText();
            byte[] bytes = memls.project().bytes(archive.get("file").asText());
            memls.ok("restore", archive.get("file").asText(), "--whole");
            assertThat(memls.project().bytes(original)).as("%s", archive).isEqualTo(bytes);
            restored.add((original + " " + archive.get("reason").asText()).strip());
          }
          assertThat(restored)
              .containsExactlyInAnyOrder(
                  ".ai/MEMORY.md",
                  ".ai/MEMORY.md replace",
                  ".ai/MEMORY.md update",
                  ".ai/MEMORY.md purge-area-shop",
                  ".ai/notes/page.md remove",
                  ".ai/tasks/launch/TASK.md",
                  "docs/AGENTS.md remove",
                  "CHECKPOINT.md");
        },
        Sample.ARCHIVES);
  }

  @TestFactory
  Stream<DynamicTest> theNextWriteCompletesACommittedJournal() throws IOException {
    return inEachRelease(
        memls -> {
          assertThat(factsAfterAWrite(memls))
              .containsExactlyInAnyOrder("Old fact.", "New fact.", "New rule.", "Later fact.");
          assertHas(memls.ok("restore").get("archives"), "{original: '.ai/notes/page.md'}");
        },
        Sample.COMMITTED_JOURNAL);
  }

  @TestFactory
  Stream<DynamicTest> theNextWriteDiscardsAnUncommittedJournal() throws IOException {
    return inEachRelease(
        memls -> {
          byte[] page = memls.project().bytes(".ai/notes/page.md");
          assertThat(factsAfterAWrite(memls))
              .contains("Old fact.", "Later fact.")
              .doesNotContain("New fact.", "New rule.");
          assertThat(memls.project().bytes(".ai/notes/page.md")).isEqualTo(page);
        },
        Sample.UNCOMMITTED_JOURNAL);
  }

  private static List<String> factsAfterAWrite(Sandbox memls) {
    memls.ok("add", "Later fact.", TAGS);
    assertThat(memls.project().state().keySet()).noneMatch(path -> path.contains(".memls"));
    assertThat(memls.project().root.resolve(".ai/.memls/journal")).doesNotExist();
    assertThat(memls.project().root.resolve(".ai/.memls/staging")).doesNotExist();
    return memls.ok("query").findValuesAsText("text");
  }

  @TestFactory
  Stream<DynamicTest> aBackupBringsBackEveryFile() throws IOException {
    return inEachRelease(
        memls -> {
          Map<String, String> before = memls.project().state();
          memls.project().delete(".ai").delete("CHECKPOINT.md").delete("CONTEXT_MAP.md");
          memls.ok("import", "exports/backup.json");
          var expected = new TreeMap<>(before);
          expected.put(".ai/archive/memory/.gitignore", "*\n");
          assertThat(memls.project().state()).isEqualTo(expected);
        },
        Sample.BACKUP);
  }

  @TestFactory
  Stream<DynamicTest> exportsForOtherToolsAreImportedAgain() throws IOException {
    return inEachRelease(
        memls -> {
          for (String export : List.of("exports/columbus.json", "exports/fusion")) {
            memls.project().delete(".ai");
            assertHas(List.of(memls.ok("import", export)), "{imported: 2, refused: []}");
            assertThat(String.join("\n", memls.ok("query").findValuesAsText("text")))
                .as(export)
                .contains("Prices are in cents, not in €.", "Deploying: \"the\" steps", "Upload.");
          }
        },
        Sample.BACKUP);
  }

  @TestFactory
  Stream<DynamicTest> importedRecordsKeepTheOtherToolsFields() throws IOException {
    return inEachRelease(
        memls -> {
          Fixture project = memls.project();
          assertThat(memls.ok("export", "--to=columbus", "--scope=agent:columbus"))
              .isEqualTo(JsonText.parse(project.read("columbus.json")));
          assertThat(memls.ok("export", "--to=fusion", "--scope=agent:fusion"))
              .isEqualTo(JsonText.parse(project.read("fusion/_index.json")));
          assertHas(List.of(memls.ok("import", "wiki")), "{imported: 0, present: 1}");
        },
        Sample.IMPORTED_RECORDS);
  }

  @TestFactory
  Stream<DynamicTest> everyScopeIsFoundInItsDefaultFolder() throws IOException {
    return inEachRelease(
        memls -> {
          JsonNode entries = memls.ok("query", "--session=review", "--agent=tester").get("entries");
          assertHas(entries, "{scope: 'global', text: 'A fact of global.'}");
          assertHas(entries, "{scope: 'session:review', text: 'A fact of session:review.'}");
          assertHas(entries, "{scope: 'agent:tester', text: 'A fact of agent:tester.'}");
          assertHas(entries, "{scope: 'federated', text: 'A fact of the team.'}");
        },
        Sample.SCOPES);
  }

  @TestFactory
  Stream<DynamicTest> settingsAndIgnoreCommentsKeepTheirEffects() throws IOException {
    return inEachRelease(
        memls -> {
          JsonNode findings = memls.ok("check").get("diagnostics");
          assertThat(findings).hasSize(1);
          assertHas(findings, "{rule: 'missing-relevance', severity: 'info'}");
          assertThat(memls.ok("query").findValuesAsText("text"))
              .containsExactlyInAnyOrder("Has no area.", "Ignored.", "Always loaded.", "Included.");
          assertThat(memls.ok("context", "unrelated").findValuesAsText("text"))
              .containsExactly("Always loaded.");
        },
        Sample.SETTINGS);
  }

  @TestFactory
  Stream<DynamicTest> confirmationCommentsStillSilenceTheirClaims() throws IOException {
    return inEachRelease(
        memls -> {
          Fixture project = memls.project();
          String confirmed = project.read("AGENTS.md");
          SampleWriter.outdate(project.update(SampleWriter.CLAIMS).commit("Write the claims"));
          assertThat(memls.ok("check").get("diagnostics")).hasSize(5);
          project.write("AGENTS.md", confirmed);
          assertThat(memls.ok("check").get("diagnostics")).isEmpty();
          project.commit("Confirm");
          assertThat(memls.ok("check").get("diagnostics")).isEmpty();
        },
        Sample.CONFIRMATIONS);
  }

  @TestFactory
  Stream<DynamicTest> reviewCommentsStillSettleAChangedConstantOrNesting() throws IOException {
    return inEachRelease(
        memls -> {
          String reviewed = memls.project().read(MEMORY);
          SampleWriter.changeSurroundings(memls);
          assertThat(memls.ok("anchors").findValuesAsText("status"))
              .containsExactly("changed", "changed");
          memls.project().write(MEMORY, reviewed).commit("Confirm");
          assertThat(memls.ok("anchors").findValuesAsText("status"))
              .containsExactly("current", "current");
        },
        Sample.REVIEWED_SURROUNDINGS);
  }

  /** The frozen launcher names a memls that is gone. */
  @TestFactory
  Stream<DynamicTest> theHookAndTheDriverWorkOnceMemlsHasRun() throws IOException {
    return inEachRelease(
        memls -> {
          Fixture project = memls.project();
          project.environment.put("HOME", memls.home().root.toString());
          project.write(".git/info/exclude", "/ran\n");
          memls.run("--version");
          project.branches("AGENTS.md", "- a\n", "- a\n- b\n", "- a\n- c\n").git("merge", "theirs");
          assertThat(project.read("AGENTS.md")).isEqualTo("- a\n- b\n- c\n");
          project.append("AGENTS.md", "- See /home/jdoe/sdk.\n");
          assertThat(project.tryGit("commit", "-am", "Leak").out()).contains("personal-path");

          String launcher = ".local/share/memls/bin/memls";
          memls.home().replace(launcher, Build.CURRENT.launcher(), "/gone");
          project.git("commit", "-am", "Leak");
          project.git("branch", "-qD", "theirs");
          project.branches("AGENTS.md", "- 1\n", "- 2\n", "- 3\n").tryGit("merge", "theirs");
          assertThat(project.read("AGENTS.md")).contains("- 2\n=======\n- 3\n");
        },
        Sample.SETUP,
        Sample.SETUP_BESIDE_A_HOOK);
  }

  @TestFactory
  Stream<DynamicTest> whatSetupWroteIsTakenOutAlsoAfterAnUpgrade() throws IOException {
    return Stream.of(false, true)
        .flatMap(
            upgraded ->
                Fixture.io(
                    () ->
                        inEachRelease(
                            memls -> removesAll(memls, upgraded),
                            Sample.SETUP,
                            Sample.SETUP_BESIDE_A_HOOK)));
  }

  private static void removesAll(Sandbox memls, boolean upgraded) {
    Fixture project = memls.project();
    String hook = ".git/hooks/pre-commit";
    boolean hadHook = project.has(hook + ".before-memls");
    if (upgraded) {
      memls.ok("setup");
      assertThat(project.read(hook)).containsOnlyOnce("memls check --staged");
      assertThat(project.read(".git/config")).containsOnlyOnce("memls merge").contains("--prepare");
    }
    memls.ok("setup", "--remove");
    assertThat(project.state()).containsOnlyKeys("AGENTS.md");
    assertThat(project.read(".git/config")).doesNotContain("memls");
    assertThat(project.has(hook) ? project.read(hook) : "")
        .isEqualTo(hadHook ? SampleWriter.PERL_HOOK : "");
  }

  /** One test for each of these samples in each release that has it. */
  private static Stream<DynamicTest> inEachRelease(Consumer<Sandbox> check, Sample... samples)
      throws IOException {
    var tests = new ArrayList<DynamicTest>();
    for (Sample sample : samples) {
      List<Release> releases =
          Release.all().stream().filter(release -> Files.exists(release.folderOf(sample))).toList();
      assertThat(releases).as("releases with the sample %s", sample.folderName()).isNotEmpty();
      for (Release release : releases) {
        tests.add(
            dynamicTest(
                release.name() + " " + sample.folderName(),
                () -> check.accept(StoredFiles.thaw(release.folderOf(sample)))));
      }
    }
    return tests.stream();
  }

  /** Asserts that one of the objects has these fields. It may have more. */
  private static void assertHas(Iterable<JsonNode> objects, String fields) {
    JsonNode wanted = JsonText.literal(fields);
    List<String> names = wanted.propertyStream().map(Map.Entry::getKey).toList();
    assertThat(objects)
        .<JsonNode>extracting(object -> object.<ObjectNode>deepCopy().retain(names))
        .contains(wanted);
  }
}
