package dev.memls.claim;

import static dev.memls.claim.Story.messages;
import static dev.memls.claim.Story.told;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListsTest {
  private static final String SHOP = files("shop/cart.py shop/mail.py shop/tax.py shop/users.py");
  private static final String REFUNDS =
      files("shop/refunds.py shop/__init__.py shop/test_refunds.py");
  private static final String TREE =
      """
      ```
      shop/
      ├── cart.py   # Baskets
      ├── mail.py   # Receipts
      ├── tax.py    # Rates
      └── users.py  # Accounts
      ```
      """;

  private static String files(String paths) {
    return Stream.of(paths.split(" "))
        .map(path -> "-- %s --\n# %s\nx = 1\n".formatted(path, path))
        .collect(joining());
  }

  private static Fixture grown(String code, String memory, String later) {
    return Fixture.committed(code + "-- AGENTS.md --\n" + memory).update(later).commit("Grow");
  }

  private static List<String> missing(Fixture project) {
    return project.diagnostics().findValues("missing").stream()
        .flatMap(JsonNode::valueStream)
        .map(JsonNode::asText)
        .toList();
  }

  /** The text after the fix, which must leave nothing to find. */
  private static String completed(Fixture project) {
    String text =
        project.fixes("AGENTS.md").entrySet().stream()
            .filter(fix -> fix.getKey().startsWith("Add "))
            .findFirst()
            .orElseThrow()
            .getValue();
    assertThat(project.write("AGENTS.md", text).rules()).isEmpty();
    return text;
  }

  @Test
  void aTreeGetsOneFindingThatNamesTheMemberAndItsCommit() {
    Fixture project = grown(SHOP, TREE, REFUNDS).write("other.py", "y = 1\n").commit("Later");
    assertThat(messages(project))
        .containsExactly(
            "This list lacks `refunds.py`, which `shop/` has gained. abc1234 \"Grow\" added it.");
    assertThat(project.diagnostics().findValuesAsText("severity")).containsExactly("warning");
    assertThat(completed(project)).contains("Receipts\n├── refunds.py\n├── tax.py");
  }

  @Test
  void theLastBranchOfATreeOpens() {
    Fixture project =
        grown(
            files("app/api/a.py app/db/b.py app/ui/c.py"),
            "```\napp/\n├── api/\n├── db/\n└── ui/\n    └── c.py\n```\n",
            files("app/web/d.py app/worker/e.py"));
    assertThat(completed(project))
        .isEqualTo(
            "```\napp/\n├── api/\n├── db/\n├── ui/\n│   └── c.py\n├── web/\n└── worker/\n```\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          - `shop/tax.py`: Rates⏎- `shop/cart.py`: Baskets⏎  - Kept a week⏎- `shop/mail.py`: Receipts⏎; Receipts⏎- `shop/refunds.py`:⏎
          ## shop⏎⏎* **Cart** — Baskets⏎* **Mail** — Receipts⏎* **Tax** — Rates⏎;                     Receipts⏎* **Refunds** —⏎* **Tax**
          - [cart](shop/cart.py)⏎- [mail](shop/mail.py)⏎- [tax](shop/tax.py)⏎;                        - [refunds](shop/refunds.py)⏎- [tax]
          | Job | File |⏎|---|---|⏎| Baskets | `cart.py` |⏎| Receipts | `mail.py` |⏎| Rates | `tax.py` |⏎; |⏎| | `refunds.py` |⏎| Rates
          `shop/` has `cart`, `mail` and `tax`.⏎;                                                     `cart`, `refunds`, `mail` and `tax`
          Modules of `shop/` (Tax, Cart, Mail) are small.⏎;                                           (Tax, Cart, Mail, Refunds)
          """)
  void theFixKeepsTheStyleAndOrderOfTheList(String memory, String expected) {
    for (String newline : List.of("\n", "\r\n")) {
      Fixture project =
          Fixture.committed(SHOP).write("AGENTS.md", memory.replace("⏎", newline)).commit("Tell");
      project.update(REFUNDS);
      assertThat(missing(project)).containsExactly("refunds.py");
      assertThat(completed(project)).contains(expected.replace("⏎", newline));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "`shop/` has `cart.py`, `tax.py`, `mail.py`, `users.py` and more.",
        "`shop/` has modules such as `cart.py`, `tax.py`, `mail.py` and `users.py`.",
        "```\nshop/\n├── cart.py\n├── mail.py\n├── tax.py\n└── ...\n```",
        "- `cart.py`\n- `mail.py`\n- `tax.py`\n\nNobody needs `refunds.py`.",
        "## 2026-01-05\n\n- `cart.py`\n- `mail.py`\n- `tax.py`",
        "Add to the cart, mail or tax form."
      })
  void aListThatIsOpenDatedOrNoListOfFilesIsLeftAlone(String memory) {
    assertThat(grown(SHOP, memory + "\n", REFUNDS).rules()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {" and ", "\nand "})
  void aRunIsReadWhereverItsLineIsWrapped(String and) {
    String memory =
        "We have " + String.join(and, "`shop/cart.py`", "`shop/mail.py`", "`shop/tax.py`");
    assertThat(missing(grown(SHOP, memory + ".\n", REFUNDS))).containsExactly("refunds.py");
  }

  @Test
  void whatWasLeftOutFromTheStartIsNotMissing() {
    String three = "- `shop/cart.py`\n- `shop/mail.py`\n- `shop/tax.py`\n";
    assertThat(missing(grown(SHOP, three, REFUNDS))).containsExactly("refunds.py");
    assertThat(grown(SHOP + files("shop/a.py shop/b.py"), three, REFUNDS).rules()).isEmpty();
  }

  @Test
  void aPatternCoversWhatItMatchesAndNoMore() {
    Fixture project =
        grown(
            SHOP,
            TREE.replace("├── tax", "├── cmd_*.py\n├── tax"),
            files("shop/cmd_pay.py shop/zones.py"));
    assertThat(missing(project)).containsExactly("zones.py");
  }

  @Test
  void aSelectionIsOnlyAnInfo() {
    Fixture project =
        grown(SHOP, "Key files:\n\n- `shop/cart.py`\n- `shop/mail.py`\n- `shop/tax.py`\n", REFUNDS);
    assertThat(project.diagnostics().findValuesAsText("severity")).containsExactly("info");
  }

  @Test
  void anItemThatIsAddedLaterIsNoLookAtTheWholeList() {
    Fixture project = grown(SHOP, TREE, files("shop/refunds.py shop/zones.py"));
    project.replace("AGENTS.md", "├── tax.py", "├── refunds.py\n├── tax.py").commit("Tell of one");
    assertThat(missing(project)).containsExactly("zones.py");
  }

  @Test
  void aRenamedFileIsNoNewMember() {
    Fixture project =
        Fixture.committed(SHOP + "-- AGENTS.md --\n" + TREE)
            .move("shop/tax.py", "shop/vat.py")
            .commit("Rename");
    assertThat(project.rules()).containsExactly("evidence-moved");
  }

  @Test
  void aConfirmationLastsUntilTheNextMember() {
    Fixture project = grown(SHOP, TREE, REFUNDS);
    project.ok("confirm", "AGENTS.md:3");
    assertThat(project.commit("Confirm").write("shop/refunds.py", "x = 2\n").rules()).isEmpty();
    assertThat(missing(project.update(files("shop/zones.py"))))
        .containsExactly("refunds.py", "zones.py");
  }

  @Test
  void aBranchAnswersOnlyForTheMembersThatItAdded() {
    Fixture project = grown(SHOP, TREE, REFUNDS);
    assertThat(project.rules("--since", "HEAD~")).containsExactly("incomplete-list");
    assertThat(project.write("shop/refunds.py", "x = 2\n").rules("--since", "HEAD")).isEmpty();
    assertThat(project.update(files("shop/zones.py")).rules("--since", "HEAD"))
        .containsExactly("incomplete-list");
  }

  @Test
  void modulesAreTheFoldersWithTheirManifest() {
    Fixture project =
        grown(
            files("core/build.gradle web/build.gradle cli/build.gradle"),
            "- **core**: Rules\n- **web**: Pages\n- **cli**: Commands\n",
            files("e2e/build.gradle docs/index.html"));
    assertThat(missing(project)).containsExactly("e2e/");
  }

  @Test
  void namesAreComparedWithoutTheAffixThatTheyShare() {
    Fixture project =
        grown(
            files(
                "feeds/RssImporter.java feeds/AtomImporter.java feeds/JsonImporter.java feeds/Http.java feeds/Clock.java"),
            "`feeds/` reads RSS, Atom and JSON.\n",
            files("feeds/VimeoImporter.java feeds/Retry.java"));
    assertThat(missing(project)).containsExactly("VimeoImporter.java");
  }

  @Test
  void scriptsCountAsListedAnywhereInTheFileAndFollowTheirManifest() {
    String scripts = "{\"scripts\": {\"dev\": \"a\", \"build\": \"b\", \"lint\": \"c\"%s}}\n";
    Fixture project =
        grown(
            "-- web/package.json --\n" + scripts.formatted(""),
            "```sh\nnpm run dev   # Serve\nnpm run build\nnpm run lint\n```\n\n## Tests\n\nRun `npm run unit`.\n",
            "-- web/package.json --\n(deleted)\n-- ui/package.json --\n"
                + scripts.formatted(", \"e2e\": \"d\", \"unit\": \"e\", \"prebuild\": \"f\""));
    assertThat(missing(project)).containsExactly("e2e");
    assertThat(completed(project)).contains("npm run lint\nnpm run e2e\n```");
  }

  @Test
  void routesAndSubcommandsAreLinesOfOneForm() {
    String code =
        """
        -- api.py --
        @app.get("/orders")
        def orders(): pass
        @app.post("/orders/{id}/pay")
        def pay(): pass
        @app.get("/health")
        def health(): pass
        %s
        -- cli.py --
        @cli.command()
        def serve(): pass
        @cli.command()
        def migrate(): pass
        @cli.command()
        def seed(): pass
        %s
        """;
    Fixture project =
        grown(
            code.formatted("", ""),
            "- `GET /orders`\n- `POST /orders/{id}/pay`\n- `GET /health`\n\n```sh\nshop serve\nshop migrate --all\nshop seed\n```\n",
            code.formatted(
                "@app.get(\"/stock\")\ndef stock(): pass",
                "@cli.command()\ndef backup(): pass\ndef helper(): pass"));
    assertThat(missing(project)).containsExactly("/stock", "backup");
  }

  @Test
  void aMemberThatLeftAndACountAreToldAtTheirWords() {
    told(
        files("feeds/rss.py feeds/atom.py feeds/json.py feeds/opml.py")
            + """
            -- compose.yml --
            services:
              shop-api:
              shop-db:
              shop-web:
            -- AGENTS.md --
            `feeds/` reads RSS, Atom, JSON and «evidence-missing|OPML».

            `compose.yml` has «stale-value|3» services: «incomplete-list|api», db, web.
            """,
        """
        -- feeds/opml.py --
        (deleted)
        -- compose.yml --
        services:
          shop-api:
          shop-db:
          shop-web:
          shop-cache:
        """);
  }

  @Test
  void withoutHistoryAListThatLacksSomethingIsNotCalledChecked() {
    Fixture shallow = grown(SHOP, TREE, REFUNDS).cloned("--depth", "1");
    assertThat(shallow.ok("check").path("unchecked").findValuesAsText("why"))
        .singleElement()
        .asString()
        .contains("shallow");
    assertThat(
            grown(SHOP, TREE, files("lib/a.py"))
                .cloned("--depth", "1")
                .ok("check")
                .path("unchecked"))
        .isEmpty();
  }
}
