package dev.memls.claim;

import static dev.memls.claim.Story.messages;
import static dev.memls.claim.Story.told;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.api.Test;

class EchoesTest {
  @Test
  void aVersionEchoesALineThatSharesAWordWithIt() {
    Fixture project =
        told(
            """
            -- package.json --
            {"name": "shop",
             "version": "2.7.0"}
            -- Dockerfile --
            FROM golang:1.22.3-alpine
            -- a.csproj --
            <TargetFrameworks>net7.0;net8.0</TargetFrameworks>
            -- AGENTS.md --
            - Shop «stale-value|v2.7.0» sells things.
            - The 2.7.0 release dropped Node 16.
            - Version numbers follow one scheme since 2.7.0.
            - The image is `golang:«stale-value|1.22.3»-alpine`.
            - It targets «stale-value|net7.0» and net8.0.
            """,
            """
            -- package.json --
            {"name": "shop",
             "version": "3.1.0"}
            -- Dockerfile --
            FROM golang:1.24.1-alpine
            -- a.csproj --
            <TargetFrameworks>net8.0;net9.0</TargetFrameworks>
            """);
    assertThat(project.fixes("AGENTS.md").get("Change to v3.1.0")).contains("Shop v3.1.0 sells");
  }

  @Test
  void anAmountIsTheSameInAnySyntax() {
    Fixture project =
        told(
            """
            -- limits.py --
            LOG_BYTES = 5 * 1024 * 1024
            UPLOAD_BYTES = 2 * 1024 * 1024
            WAIT = 30_000
            -- AGENTS.md --
            - Logs rotate at «stale-value|5» MB (`LOG_BYTES`).
            - Uploads stop at 2 MB (`UPLOAD_BYTES`).
            - `WAIT` gives up after «stale-value|30» seconds.
            """,
            """
            -- limits.py --
            LOG_BYTES = 20 << 20
            UPLOAD_BYTES = 2097152
            WAIT = 90 * 1000
            """);
    assertThat(messages(project).get(0)).startsWith("`LOG_BYTES` is now 20 megabytes, not 5.");
  }

  @Test
  void aProductOrAToolIsGoneOnceNoCodeHasIt() {
    told(
        """
        -- package.json --
        {"dependencies": {"mobx": "6", "express": "4", "mocha": "10", "canvas": "2"}}
        -- AGENTS.md --
        State is kept in «stale-dependency|MobX» stores. Express serves the pages. Canvas size is fixed.

        Run one file with `npx «stale-dependency|mocha» a.js`, and serve with `npx http-server`.
        """,
        """
        -- package.json --
        {"dependencies": {"express": "4"}}
        -- draw.js --
        const canvas = document.body;
        """);
  }

  @Test
  void aScriptRunsWhatItsRemarkSaysAlsoThroughAnother() {
    told(
        """
        -- package.json --
        {"scripts": {"lint": "eslint .", "build": "tsc && vite build"}}
        -- AGENTS.md --
        ```sh
        npm run lint   # «stale-command|eslint»
        npm run build  # tsc
        ```
        """,
        """
        -- package.json --
        {"scripts": {"lint": "biome check", "build": "npm run types && vite build", "types": "tsc"}}
        """);
  }

  @Test
  void aPackageManagerIsGoneOnlyIfAnotherCame() {
    String before =
        "-- package-lock.json --\n{}\n-- AGENTS.md --\n- Run `%s ci`, `npm install -g shop` or `npm view shop`.\n";
    String gone = "-- package-lock.json --\n(deleted)\n";
    told(before.formatted("«stale-command|npm»"), gone + "-- pnpm-lock.yaml --\na: 1\n");
    told(before.formatted("npm"), gone);
  }

  @Test
  void aToolNeedsItsManifestAndAScriptItsFile() {
    told(
        """
        -- Package.swift --
        let package = 1
        -- Cargo.toml --
        [package]
        -- seed.py --
        x = 1
        -- AGENTS.md --
        - Run `«stale-command|swift» build`, `cargo build`, `python «evidence-missing|seed.py»` and `python yours.py`.
        """,
        "-- Package.swift --\n(deleted)\n-- seed.py --\n(deleted)\n");
  }

  @Test
  void aSampleIsReadForTheProjectsOwnNames() {
    told(
        """
        -- db.py --
        def open_ledger(path): pass
        def close_ledger(path): pass
        my_ledger = json_module.load_text()
        -- AGENTS.md --
        ```python
        my_ledger = «stale-name|open_ledger»('a.db')  # close_ledger is implied
        json_module.load_text(my_ledger)
        ```
        """,
        "-- db.py --\ndef connect_ledger(path): pass\n");
  }

  @Test
  void aDottedModuleAndAMemberOfAType() {
    told(
        """
        -- shop/tax/rates.py --
        class Cart:
            def total(self): pass
            def clear(self): pass
        -- shop/jobs/mail.py --
        x = 1
        -- AGENTS.md --
        - Send with `python -m «evidence-missing|shop.jobs.mail»`, and read `shop.tax.rates`.
        - Call `Cart.«stale-name|total»()` and `Cart.clear()`.
        """,
        """
        -- shop/tax/rates.py --
        class Cart:
            def clear(self): pass
        -- shop/sums.py --
        def total(): pass
        -- shop/jobs/mail.py --
        (deleted)
        """);
  }

  @Test
  void aWholePathThatIsNowOnlyTheEndOfOneHasMoved() {
    String memory =
        "-- AGENTS.md --\n- See `«evidence-moved|src/term/»`, `ui/b.rs` and `a.rs`.\n- **core**\n  - `src/term/a.rs`\n";
    Fixture project =
        Fixture.committed(
            "-- src/term/a.rs --\nfn a() {}\n-- core/ui/b.rs --\nfn b() {}\n" + memory);
    project.git("mv", "src", "core/src");
    project.commit("Move").assertFindings(memory);
  }

  @Test
  void aSkillCountsOnlyWhereHistoryProvesItAndIfItIsTheProjectsOwn() {
    String skill = "---\nname: %s\ndescription: Imports.\n---\n- Edit `%s`.\n";
    told(
        "-- feeds/rss.py --\nx = 1\n-- lib/feed.js --\ny = 1\n"
            + "-- .claude/skills/own/SKILL.md --\n"
            + skill.formatted("own", "«evidence-missing|feeds/rss.py»")
            + "-- .claude/skills/theirs/SKILL.md --\n"
            + skill.formatted("theirs", "feeds/rss.py")
            + "-- skills-lock.json --\n{\"skills\": {\"theirs\": {\"source\": \"acme/skills\"}}}\n",
        "-- feeds/rss.py --\n(deleted)\n-- lib/feed.js --\n(deleted)\n",
        "-- .claude/skills/general/SKILL.md --\n" + skill.formatted("general", "lib/feed.js"));
  }

  @Test
  void whatNeverExistedIsToldOnlyIfItIsOneSlipAway() {
    Fixture project =
        told(
            """
            -- docs/source/cli.md --
            # CLI
            -- api/order2/a.py --
            def load_orders(): pass
            -- AGENTS.md --
            - Flags are in `«unknown-reference|docs/sources/cli.md»`, notes in `notes/today.md`, and more in `api/order3/a.py`.
            - Call `«unknown-reference|load_order»()`, and then `save_invoice()`.
            """);
    assertThat(project.fixes("AGENTS.md").get("Change to docs/source/cli.md"))
        .contains("`docs/source/cli.md`");
  }

  @Test
  void addSaysWhenANewFactNamesWhatIsGone() {
    Fixture project =
        Fixture.committed("-- a.py --\ndef load_rows(): pass\ndef save_rows(): pass\n")
            .write("a.py", "def save_rows(): pass\n")
            .commit("Drop");
    assertThat(
            project
                .ok("add", "--tags", "kind:convention,area:db", "Call `load_rows()` first.")
                .path("notices")
                .toString())
        .contains("`load_rows` is no longer in the code");
    assertThat(
            project
                .ok("add", "--tags", "kind:convention,area:db", "End with `save_rows()`.")
                .path("notices"))
        .isEmpty();
  }

  @Test
  void aDerivedSpellingAndAKeyAreNotGoneButARespeltNameIs() {
    told(
        """
        -- schema.py --
        def span_created(): pass
        def row_count(): pass
        -- ui.js --
        const spanCreated = 1;
        const PageDown = 2;
        -- AGENTS.md --
        - Subscribe to `spanCreated`, press PageDown, and call `«stale-name|row_count»()`.
        """,
        """
        -- schema.py --
        def span_created(): pass
        def rowCount(): pass
        -- ui.js --
        (deleted)
        """);
  }
}
