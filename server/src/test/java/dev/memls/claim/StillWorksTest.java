package dev.memls.claim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A command is gone only if nothing that memls cannot read may have taken over. */
class StillWorksTest {
  /**
   * The command, its manifest before and after, and the same manifest with nothing in its place.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '´',
      textBlock =
          """
          pnpm cdk synth ¦ package.json ¦ {"scripts": {"cdk": "cdk"}}       ¦ {"scripts": {}} ¦ (deleted)
          yarn ng build  ¦ package.json ¦ {"scripts": {"ng": "ng"}}         ¦ {"scripts": {}} ¦ (deleted)
          bun run sweep  ¦ package.json ¦ {"scripts": {"sweep": "x"}}       ¦ {}⏎-- sweep/index.ts --⏎1 ¦ {}
          npm run a -ws  ¦ package.json ¦ {"workspaces": ["w"]}⏎-- w/package.json --⏎{"scripts": {"a": "x"}} ¦ {"workspaces": ["w"], "scripts": {"a": "x"}}⏎-- w/package.json --⏎{} ¦ {"workspaces": ["w"]}⏎-- w/package.json --⏎{}
          npm ls -w ui   ¦ package.json ¦ {"workspaces": ["ui"]}⏎-- ui/package.json --⏎{"name": "ui"} ¦ {"workspaces": ["vendor/*"]}⏎-- ui/package.json --⏎(deleted)⏎-- vendor/ui/package.json --⏎{"name": "ui"} ¦ {"workspaces": ["ui"]}⏎-- ui/package.json --⏎(deleted)
          npm ls -w ui   ¦ package.json ¦ {"workspaces": ["ui"]}⏎-- ui/package.json --⏎{"name": "ui"} ¦ {"workspaces": ["ui/*"]}⏎-- ui/package.json --⏎(deleted)⏎-- ui/a/package.json --⏎{"name": "a"} ¦ {"workspaces": ["ui"]}⏎-- ui/package.json --⏎(deleted)
          make sweep     ¦ Makefile     ¦ sweep: ¦ -include kit/common.mk     ¦ other:
          make sweep     ¦ Makefile     ¦ sweep: ¦ all:⏎-- sweep.c --⏎int x;  ¦ all:⏎-- sweep.md --⏎x
          make a.html    ¦ Makefile     ¦ a.html: ¦ .md.html:⏎-- a.md --⏎x    ¦ other:
          make sweep     ¦ Makefile     ¦ sweep: ¦ X := $(eval sweep: ; x)    ¦ X := 1
          just sweep     ¦ justfile     ¦ sweep: ¦ import? 'local.just'       ¦ other:
          rake sweep     ¦ Rakefile     ¦ task :sweep ¦ require_relative 'chores'⏎-- chores.rb --⏎task :sweep ¦ require_relative 'chores'⏎-- chores.rb --⏎task :other
          rake sweep     ¦ Rakefile     ¦ task :sweep ¦ load File.join(dir, name) ¦ task :other
          cargo sweep    ¦ .cargo/config.toml ¦ [alias]⏎sweep = "run" ¦ include = ["more.toml"] ¦ [alias]⏎other = "x"
          mvn -Pfast     ¦ pom.xml      ¦ <project><profiles><profile><id>fast</id></profile></profiles></project> ¦ <project><a>1</a></project>⏎-- .mvn/settings.xml --⏎<settings><profiles><profile><id>fast</id></profile></profiles></settings> ¦ <project><a>1</a></project>
          task sweep     ¦ Taskfile.yml ¦ tasks: {sweep: x} ¦ base: &b {tasks: {sweep: x}}⏎<<: *b ¦ tasks: {other: y}
          """)
  void isQuietWhileItMayStillWork(
      String command, String manifest, String before, String works, String gone) {
    Function<String, String> archive =
        text -> "-- %s --\n%s\n".formatted(manifest, text.replace("⏎", "\n"));
    Fixture project =
        Fixture.committed(archive.apply(before) + "-- AGENTS.md --\n```sh\n" + command + "\n```\n");
    assertThat(project.copy().update(archive.apply(works)).commit("Works").rules()).isEmpty();
    assertThat(project.update(archive.apply(gone)).commit("Gone").rules())
        .containsExactly("stale-command");
  }

  @ParameterizedTest
  @CsvSource({
    "^8.2, 8.3, 9.0",
    "~8.2, 8.2.5, 8.3",
    "~=8.2, 8.9, 9",
    "~=8.2.1, 8.2.4, 8.3",
    "^0.2.1, 0.2.5, 0.3"
  })
  void aRangeTakesLaterVersionsUpToItsLimit(String range, String inside, String outside) {
    String manifest = "-- composer.json --\n{\"require\": {\"php\": \"%s\"}}\n";
    Story.told(
        manifest.formatted(">=0.1")
            + "-- AGENTS.md --\n- PHP %s\n- PHP «stale-dependency|%s»\n".formatted(inside, outside),
        manifest.formatted(range));
  }
}
