package dev.memls.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.platform.Limits;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
  static final String LEDGER = ".memls.ledger";
  static final String MEMORY =
      """
      # Shop

      - Be brief.
      - Reading the inbox empties it.
      - Card and invoice are the ways to pay.
      - Export to CSV is not implemented yet.
      """;
  static final String CODE =
      """
      -- bus/inbox.py --
      LIMIT = 20

      def take(box):
          mail = box.pending(LIMIT)
          if mail:
              log(mail)
          box.clear()
          return mail

      def size(box):
          return len(box.pending())
      -- pay/card.py --
      a = 1
      -- pay/invoice.py --
      b = 1
      -- ui/page.py --
      colour = 'red'
      """;

  private static Fixture verified() {
    Fixture project = Fixture.committed(CODE + "-- AGENTS.md --\n" + MEMORY);
    project.ok("confirm", "AGENTS.md:3", "--instruction");
    project.ok("confirm", "AGENTS.md:4", "--evidence", "bus/inbox.py#take");
    project.ok("confirm", "AGENTS.md:5", "--evidence", "pay");
    return project.commit("Verify");
  }

  /** As "line state", in the order of lines. */
  static List<String> open(Fixture project, String... args) {
    return project
        .ok(Stream.concat(Stream.of("audit"), Stream.of(args)).toArray(String[]::new))
        .path("passages")
        .valueStream()
        .map(item -> item.path("line") + " " + item.path("state").asText())
        .sorted()
        .toList();
  }

  @Test
  void verifyingLeavesTheMemoryAloneAndWritesALineEach() {
    Fixture project = verified();
    assertThat(project.read("AGENTS.md")).isEqualTo(MEMORY);
    assertThat(project.read(LEDGER).lines()).hasSize(4);
    assertThat(open(project)).containsExactly("6 unverified");
    assertThat(project.ok("audit").at("/coverage/0").toString())
        .isEqualTo(
            "{\"file\":\"AGENTS.md\",\"passages\":4,\"stale\":0,\"reopened\":0,\"unverified\":1,\"verified\":2,\"instructions\":1}");
    assertThat(project.run("check").out()).contains("Of 4 passages, 1 is unverified.");
    assertThat(project.ok("refs", "bus/inbox.py#take").findValuesAsText("fact"))
        .containsExactly("Reading the inbox empties it.");
  }

  @ParameterizedTest
  @CsvSource({"The cafe\u0301 opens, 0", "The caf\u00e9\u00a0opens, 0", "The cafe opens, 1"})
  void wordsThatLookTheSameStayVerified(String saved, int unverified) {
    Fixture project = Fixture.committed(CODE + "-- AGENTS.md --\n- The caf\u00e9 opens daily.\n");
    project.ok("confirm", "AGENTS.md:1", "--evidence", "ui/page.py");
    assertThat(open(project.write("AGENTS.md", "- " + saved + " daily.\n"))).hasSize(unverified);
  }

  @Test
  void aLedgerLongerThanAnyParagraphIsReadAndWritten() {
    Fixture project = verified();
    String others =
        IntStream.range(0, 2000)
            .mapToObj("{\"passage\":\"%012x\",\"instruction\":true}\n"::formatted)
            .collect(joining());
    assertThat(others).hasSizeGreaterThan(Limits.BLOCK_CHARS);

    project.append(LEDGER, others).ok("confirm", "AGENTS.md:6", "--instruction");

    assertThat(project.rules()).isEmpty();
    assertThat(open(project)).isEmpty();
    assertThat(project.append(LEDGER, "{\n").rules()).containsExactly("invalid-ledger");
  }

  /** Stored ledgers have these very bytes. */
  @Test
  void theFormatIsThatOfVersionOne() {
    assertThat(verified().read(LEDGER))
        .isEqualTo(
"""
{"memlsLedger":1}
{"passage":"0e2ead8eee42","file":"AGENTS.md","words":"Card and invoice are the ways to pay.","evidence":[{"cites":"pay/","pin":"4695a297","entries":["card.py","invoice.py"]}]}
{"passage":"1781962ae853","file":"AGENTS.md","words":"Reading the inbox empties it.","evidence":[{"cites":"bus/inbox.py#take","pin":"89422b43","constants":"f5ca38f7","nesting":"24bfe543"}]}
{"passage":"213c22ed7234","file":"AGENTS.md","words":"Be brief.","instruction":true}
""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "box.clear(); pass",
        "LIMIT = 20; LIMIT = 50",
        "\"    box.clear()\"; \"        box.clear()\""
      })
  void aChangeToTheCodeItsConstantOrItsNestingReopensAlsoInAShallowClone(String old, String now) {
    Fixture project = verified().replace("bus/inbox.py", old, now);
    assertThat(project.rules("--since", "HEAD")).containsExactly("evidence-changed");
    assertThat(open(project.commit("Change"))).contains("4 reopened");
    assertThat(open(project.cloned("--depth", "1"))).contains("4 reopened");
    assertThat(project.rules("--since", "HEAD")).isEmpty();
  }

  @Test
  void workBesideTheEvidenceAMoveAndAReformattingReopenNothing() {
    Fixture project =
        verified()
            .prepend("bus/inbox.py", "import os\n")
            .replace("bus/inbox.py", "len(box.pending())", "box.count");
    project
        .replace("bus/inbox.py", "box.pending(LIMIT)", "box.pending( LIMIT )")
        .write("pay/card.py", "a = 2\n")
        .commit("Work");
    assertThat(open(project)).containsExactly("6 unverified");
    project.ok("check", "--fix");
    project.commit("Follow").git("mv", "bus/inbox.py", "bus/mail.py");
    project.git("mv", "pay", "money");
    assertThat(open(project.commit("Move"))).containsExactly("6 unverified");
    project.ok("check", "--fix");
    assertThat(project.read(LEDGER)).contains("bus/mail.py#take", "money/");
  }

  @Test
  void aKeyOfAManifestIsNoConstant() {
    Fixture project =
        Fixture.committed(
            "-- Cargo.toml --\nversion = \"1\"\nclap = { version = \"4\" }\n-- AGENTS.md --\n- Flags are parsed by a library.\n");
    project.ok("confirm", "AGENTS.md:1", "--evidence", "Cargo.toml:2");
    assertThat(project.commit("Verify").replace("Cargo.toml", "\"1\"", "\"2\"").rules()).isEmpty();
    assertThat(project.replace("Cargo.toml", "\"4\"", "\"5\"").rules())
        .containsExactly("evidence-changed");
  }

  @Test
  void aReopenedPassageShowsItsDiffAndIsConfirmedOnlyForWhatWasShown() {
    Fixture project = verified().replace("bus/inbox.py", "box.clear()", "box.reset()");
    JsonNode item = project.ok("audit").at("/passages/0");
    assertThat(item.path("shown").asText()).contains("-    box.clear()", "+    box.reset()");
    String[] confirm = {
      "confirm", item.path("handle").asText(), "--seen", item.path("seen").asText()
    };
    assertThat(project.copy().replace("bus/inbox.py", "reset", "keep").refused(confirm))
        .contains("not what the review showed");
    project.ok(confirm);
    assertThat(open(project)).containsExactly("6 unverified");
  }

  @Test
  void theTokenOfAnUnverifiedPassageIsOfItsLikelyEvidence() {
    Fixture project =
        Fixture.committed(CODE + "-- AGENTS.md --\n- Reading the inbox empties it.\n");
    JsonNode item = project.ok("audit").at("/passages/0");
    assertThat(item.at("/evidence/0").asText()).startsWith("bus/inbox.py");
    String[] confirm = {
      "confirm",
      "AGENTS.md:1",
      "--seen",
      item.path("seen").asText(),
      "--evidence",
      "bus/inbox.py#take"
    };
    assertThat(project.copy().replace("bus/inbox.py", "clear", "keep").refused(confirm))
        .contains("no longer what");
    project.ok(confirm);
  }

  @Test
  void aFolderOrAFileWarnsOnlyOfWhatThePassageIsAbout() {
    Fixture project =
        Fixture.committed(
            CODE
                + "-- AGENTS.md --\n- Card and invoice are the ways to pay.\n- Money matters live apart.\n- `LIMIT` bounds a read.\n- Mail has a module.\n");
    project.ok("confirm", "AGENTS.md:1", "AGENTS.md:2", "--evidence", "pay/");
    project.ok("confirm", "AGENTS.md:3", "AGENTS.md:4", "--evidence", "bus/inbox.py");
    project
        .commit("Verify")
        .write("pay/wallet.py", "c = 1\n")
        .replace("bus/inbox.py", "LIMIT = 20", "LIMIT = 0");
    assertThat(project.diagnostics().findValuesAsText("severity"))
        .containsExactly("warning", "info", "warning", "info");
    assertThat(project.diagnostics().at("/0/message").asText()).contains("has gained `wallet.py`");
  }

  @Test
  void evidenceThatIsGoneTakesOtherEvidence() {
    Fixture project = verified().write("bus/inbox.py", "def size(box):\n    return 0\n");
    assertThat(project.rules()).containsExactly("evidence-missing");
    assertThat(project.refused("confirm", "AGENTS.md:4")).contains("Give other --evidence");
    project.ok("confirm", "AGENTS.md:4", "--evidence", "bus/inbox.py#size");
    assertThat(project.rules()).isEmpty();
  }

  @Test
  void aPassageKeepsItsLineWhenItMovesButNotWhenItIsRewordedOrCopiedToAnotherFolder() {
    String line = "- Reading the inbox empties it.\n";
    Fixture project = verified().write("web/AGENTS.md", line);
    assertThat(open(project, "web/AGENTS.md")).containsExactly("1 unverified");
    project
        .replace("AGENTS.md", line, "")
        .write("web/AGENTS.md", "Reading the inbox\nempties it.\n");
    assertThat(open(project, "web/AGENTS.md")).isEmpty();
    project.replace("web/AGENTS.md", "empties", "keeps");
    assertThat(open(project, "web/AGENTS.md")).containsExactly("1 unverified");
    project.ok("check", "--fix");
    assertThat(project.read(LEDGER)).doesNotContain("inbox").contains("pay/");
  }

  @Test
  void newWordsThatAreConfirmedTakeTheOldEvidence() {
    Fixture project = verified().replace("bus/inbox.py", "box.clear()", "pass");
    project.ok("update", "AGENTS.md:4", "--text", "Reading the inbox keeps it.", "--confirm");
    assertThat(open(project)).containsExactly("6 unverified");
  }

  @Test
  void refusesEvidenceThatCannotBeWatchedAndSaysWhatItLacks() {
    Fixture project =
        Fixture.committed(
                CODE
                    + "-- .gitignore --\n.env\n-- AGENTS.md --\n- `take` reads 30 mails, by `fetch_all`.\n")
            .write(".env", "A=1\n");
    assertThat(project.refused("confirm", "AGENTS.md:1", "--evidence", "bus/inbox.py#nothing"))
        .contains("cannot be pinned");
    assertThat(project.refused("confirm", "AGENTS.md:1", "--evidence", ".env"))
        .contains("Git ignores");
    assertThat(project.refused("confirm", "AGENTS.md:1", "--evidence", "AGENTS.md"))
        .contains("no evidence for itself");
    assertThat(project.refused("confirm", "AGENTS.md:1")).contains("--evidence");
    assertThat(
            project
                .ok("confirm", "AGENTS.md:1", "--evidence", "bus/inbox.py#take")
                .path("notices")
                .toString())
        .contains("says fetch_all, 30,");
  }

  @Test
  void itHoldsNoSecretAndNothingOfAnIgnoredFile() {
    String token = "ghp_" + "a1B2c3D4e5F6".repeat(3);
    Fixture project =
        Fixture.committed(
                CODE + "-- .gitignore --\nCLAUDE.local.md\n-- AGENTS.md --\n- Use " + token + "\n")
            .write("CLAUDE.local.md", "- My salary is private.\n");
    project.ok("confirm", "AGENTS.md:1", "CLAUDE.local.md:1", "--instruction");
    assertThat(project.read(LEDGER)).doesNotContain(token, "salary", "local").hasLineCount(3);
    Fixture teammate = project.commit("Verify").cloned();
    teammate.run("check", "--fix");
    assertThat(teammate.read(LEDGER)).isEqualTo(project.read(LEDGER));
  }

  @Test
  void theLedgerKeepsNoNameAlive() {
    Fixture project =
        Fixture.committed(
            "-- a.py --\ndef load_rows(): pass\n-- AGENTS.md --\n- Call `load_rows()`.\n");
    project.ok("confirm", "AGENTS.md:1", "--instruction");
    assertThat(project.commit("Verify").write("a.py", "x = 1\n").rules())
        .containsExactly("stale-name");
  }

  @Test
  void twoBranchesThatVerifyOnePassageMergeWithAndWithoutSetUp() {
    for (String attributes : List.of("", LEDGER + " merge=union\n")) {
      Fixture project = verified().write(".gitattributes", attributes).commit("Attributes");
      project.git("checkout", "-qb", "theirs");
      project.replace("bus/inbox.py", "box.clear()", "box.reset()").ok("confirm", "AGENTS.md:4");
      project.commit("Theirs").git("checkout", "-q", "main");
      project.ok("confirm", "AGENTS.md:4", "--evidence", "bus/inbox.py:7");
      project.commit("Ours").tryGit("merge", "--no-edit", "theirs");
      assertThat(open(project)).containsExactly("6 unverified");
      assertThat(project.rules())
          .hasSize(attributes.isEmpty() ? 3 : 0)
          .allMatch("invalid-ledger"::equals);
      project.ok("check", "--fix");
      assertThat(project.read(LEDGER)).hasLineCount(4).contains("#take");
    }
  }

  @Test
  void aDamagedLineCostsOnlyItselfAndIsKept() {
    Fixture project = verified().replace(LEDGER, "\"cites\":\"pay/\"", "\"cites\":\"../pay/\"");
    project.write(LEDGER, "\uFEFF" + project.read(LEDGER).replace("\n", "\r\n") + "{\"passage\":");
    assertThat(project.rules()).containsExactly("invalid-ledger", "invalid-ledger");
    assertThat(open(project)).containsExactly("5 unverified", "6 unverified");
    project.ok("confirm", "AGENTS.md:6", "--instruction");
    assertThat(project.read(LEDGER)).contains("../pay/").endsWith("\r\n{\"passage\":\r\n");
  }

  @Test
  void aLaterVersionIsNeitherReadNorOverwritten() {
    Fixture project = verified().replace(LEDGER, "\"memlsLedger\":1", "\"memlsLedger\":2");
    assertThat(project.rules()).containsExactly("invalid-ledger");
    assertThat(project.refused("confirm", "AGENTS.md:6", "--instruction")).contains("Update memls");
  }

  @Test
  void aBatchLandsWholeOrNotAtAll() {
    Fixture project = Fixture.committed(CODE + "-- AGENTS.md --\n" + MEMORY);
    String batch =
        "[{\"op\": \"confirm\", \"entries\": [\"AGENTS.md:3\", \"AGENTS.md:6\"], \"instruction\": true}, {\"op\": \"confirm\", \"entry\": \"AGENTS.md:4\", \"evidence\": [\"%s\"]}]";
    assertThat(project.pipe(batch.formatted("gone.py"), "apply", "-").status()).isEqualTo(1);
    assertThat(project.has(LEDGER)).isFalse();
    assertThat(project.pipe(batch.formatted("bus/inbox.py:3-8"), "apply", "-").status()).isZero();
    assertThat(open(project)).containsExactly("5 unverified");
  }
}
