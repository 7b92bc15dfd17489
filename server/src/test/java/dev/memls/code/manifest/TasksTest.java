package dev.memls.code.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.code.manifest.task.Definition;
import dev.memls.code.manifest.task.Lookup;
import dev.memls.code.manifest.task.TaskUse;
import dev.memls.text.ShellLine;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TasksTest {
  /**
   * Each row is a command, perhaps after {@code folder$}, and then the answer for each name in it:
   * where it is defined, {@code !} if it is absent, or {@code ?} if that is unknown.
   */
  private static void check(String archive, String table) {
    Manifests manifests = Archive.of(archive).manifests();
    List<String> actual =
        table
            .lines()
            .map(row -> row.split("=>", -1)[0])
            .map(command -> (command + "=> " + answers(manifests, command)).strip())
            .toList();
    assertThat(actual).containsExactlyElementsOf(table.lines().toList());
  }

  private static String answers(Manifests manifests, String row) {
    String[] parts = row.split("\\$ ", 2);
    List<String> words = ShellLine.parse(parts[parts.length - 1]).get(0).texts();
    return TaskUse.in(words).stream()
        .map(
            use -> {
              assertThat(words.get(use.word()).substring(use.offset())).startsWith(use.name());
              Lookup found =
                  parts[0].equals("*")
                      ? manifests.findAnywhere(use)
                      : manifests.find(use, parts.length > 1 ? parts[0] : "");
              return use.name()
                  + (found instanceof Lookup.Defined defined
                      ? "@" + defined.definition().path() + ":" + defined.definition().line()
                      : found instanceof Lookup.Absent ? "!" : "?");
            })
        .collect(Collectors.joining(" "));
  }

  private static TaskUse use(String command) {
    return TaskUse.in(List.of(command.split(" ", -1))).get(0);
  }

  @Test
  void nodeScripts() {
    check(
        """
        -- package.json --
        {"workspaces": ["apps/*"], "devDependencies": {"@biomejs/biome": "2", "typescript": "5"},
         "scripts": {"lint": "biome check", "test": "vitest"}}
        -- apps/web/package.json --
        {"name": "@shop/web", "scripts": {"dev": "vite"}}
        -- apps/web/src/a.ts --
        -- tools/package.json --
        {"name": "tools", "scripts": {"seed": "node seed"}}
        """,
        """
        npm run lint -- --fix                => lint@package.json:2
        npm test                             => test@package.json:2
        npm start                            => start!
        npm install                          =>
        npm run                              =>
        npm run <script>                     =>
        npm run gone --if-present            =>
        npm run dev                          => dev!
        *$ npm run dev                       => dev@apps/web/package.json:1
        *$ npm run gone                      => gone!
        apps/web/src$ npm run dev            => dev@apps/web/package.json:1
        apps/web$ npm run lint               => lint!
        nowhere$ npm run lint                => lint?
        npm --prefix tools run seed          => seed@tools/package.json:1
        npm --prefix $DIR run seed           => seed?
        npm run dev -w apps/web              => dev@apps/web/package.json:1
        npm run dev --workspaces             => dev@apps/web/package.json:1
        pnpm -r seed                         => seed!
        pnpm --filter web dev                => web@apps/web/package.json:1 dev@apps/web/package.json:1
        pnpm --filter=@shop/api dev          => @shop/api! dev?
        pnpm -F '@shop/*' run lint           => lint!
        pnpm -F ./apps/web dev               => dev@apps/web/package.json:1
        pnpm -F web... gone                  => gone?
        pnpm test --filter slow              => test@package.json:2
        apps/web$ pnpm -w lint               => lint@package.json:2
        pnpm biome check                     => biome?
        pnpm tsc                             => tsc?
        pnpm run biome                       => biome!
        pnpm dlx shadcn                      =>
        yarn workspace @shop/web run gone    => @shop/web@apps/web/package.json:1 gone!
        yarn --cwd tools seed                => seed@tools/package.json:1
        apps/web/src$ bun run a              => a?
        *$ pnpm -r gone                      => gone!
        bun test                             =>
        bun run test                         => test@package.json:2
        bun run scripts/seed.ts              =>
        """);
  }

  @Test
  void denoAndComposer() {
    check(
        """
        -- deno.jsonc --
        { // Tasks
          "tasks": {"dev": {"command": "deno run main.ts"},}}
        -- composer.json --
        {"scripts": {"stan": ["phpstan"]}, "scripts-aliases": {"stan": ["analyse"]}}
        """,
        """
        deno task dev            => dev@deno.jsonc:2
        deno task gone           => gone!
        deno test                =>
        composer run-script stan => stan@composer.json:1
        composer analyse         => analyse@composer.json:1
        composer gone            => gone!
        composer install         =>
        """);
  }

  @Test
  void makeTargets() {
    check(
        """
        -- Makefile --
        BIN := shop
        URL = http://x
        include mk/*.mk
        -include .env a.d
        .PHONY: gone
        build test: deps ## Builds
        \techo a: b
        $(BIN):
        docker-%:
        $(OUT)/app.o:
        define HELP
        inside: x
        endef
        -- mk/lint.mk --
        lint \\
          db\\:up:
        -- computed/Makefile --
        $(shell ls):
        -- remote/Makefile --
        include $(SDK)/rules.mk
        -- cmake/CMakeLists.txt --
        -- docs/index.md --
        """,
        """
        make -j 4 build test V=1  => build@Makefile:6 test@Makefile:6
        make shop lint db:up      => shop@Makefile:8 lint@mk/lint.mk:1 db:up@mk/lint.mk:1
        make gone inside URL      => gone! inside! URL!
        make docker-up out/app.o  => docker-up? out/app.o?
        make -f mk/lint.mk build  => build!
        make -C computed x        => x?
        make -Cremote x           => x?
        cmake$ make install       => install?
        docs$ make build          => build!
        """);
  }

  @Test
  void justRecipes() {
    check(
        """
        -- justfile --
        import 'ci.just'
        mod db
        alias t := test
        port := "80"
        test:
            cargo test
        @deploy env="a:b": test
        -- ci.just --
        lint:
        -- db/mod.just --
        up:
        -- web/justfile --
        set fallback
        dev:
        -- src/a.rs --
        """,
        """
        just test lint gone => test@justfile:5 lint@ci.just:1 gone!
        just deploy prod    => deploy@justfile:7 prod?
        src$ just port=1 t  => t@justfile:3
        just port           => port!
        just db::up         => db::up@db/mod.just:1
        just db down        => db@justfile:2 down!
        web$ just lint      => lint@ci.just:1
        just --list         =>
        """);
  }

  @Test
  void taskfileTasks() {
    check(
        """
        -- Taskfile.yaml --
        includes:
          docs: {taskfile: ./docs, aliases: [d]}
          ci: {taskfile: ci.yml, flatten: true}
          os: ./Taskfile_{{OS}}.yml
        tasks:
          build: {aliases: [b], cmds: [go build]}
          start:*: echo
        -- docs/Taskfile.yml --
        tasks:
          default: mkdocs serve
          html: mkdocs build
        -- ci.yml --
        tasks: {lint: vet}
        """,
        """
        task b lint gone -- x  => b@Taskfile.yaml:6 lint@ci.yml:1 gone!
        task docs d:html       => docs@docs/Taskfile.yml:2 d:html@docs/Taskfile.yml:3
        task os:x start:web    => os:x? start:web?
        task -d docs build     => build!
        """);
  }

  @Test
  void rakeTasks() {
    check(
        """
        -- Rakefile --
        require "bundler/gem_tasks"
        RSpec::Core::RakeTask.new
        task default: :spec
        -- lib/tasks/data.rake --
        namespace :data do
          task :load, [:file] => :environment do
          end
          task "sync_#{name}" do
          end
        end
        task 'stats'
        """,
        """
        bundle exec rake spec default => spec@Rakefile:2 default@Rakefile:3
        bin/rails data:load[a.csv]    => data:load@lib/tasks/data.rake:2
        rake stats load A=1           => stats@lib/tasks/data.rake:7 load!
        rake release data:sync_a      => release? data:sync_a?
        bin/rails server              =>
        """);
  }

  @Test
  void cargoTargets() {
    check(
        """
        -- Cargo.toml --
        [workspace]
        members = ["cli"]
        -- .cargo/config.toml --
        [alias]
        xtask = "run -p xtask --"
        -- cli/Cargo.toml --
        [package]
        name = "shop-cli"
        [[bin]]
        name = "shop"
        path = "src/main.rs"
        [[bin]]
        name = "admin"
        [features]
        tls = ["dep:rustls"]
        [dependencies]
        serde = { version = "1", optional = true }
        rustls = { version = "1", optional = true }
        -- cli/src/main.rs --
        -- cli/src/bin/seed/main.rs --
        -- cli/examples/demo.rs --
        """,
        """
        cargo run --bin admin --bin shop-cli       => admin@cli/Cargo.toml:7 shop-cli!
        cargo +nightly run --bin=seed -- --bin x   => seed@cli/src/bin/seed/main.rs:1
        cargo run -p shop-cli --example demo       => shop-cli@cli/Cargo.toml:2 demo@cli/examples/demo.rs:1
        cargo test -p gone --test it               => gone! it?
        cargo build --features tls,serde,rustls    => tls@cli/Cargo.toml:9 serde@cli/Cargo.toml:11 rustls!
        cargo add tokio --features full            =>
        cargo install ripgrep --bin rg             =>
        cli$ cargo xtask dist                      => xtask@.cargo/config.toml:2
        shop --help                                => shop@cli/Cargo.toml:4
        """);
  }

  @Test
  void mavenModulesAndProfiles() {
    check(
        """
        -- pom.xml --
        <project><artifactId>shop</artifactId><modules><module>api</module></modules>
          <profiles><profile><id>it</id></profile></profiles></project>
        -- api/pom.xml --
        <project><parent><artifactId>shop</artifactId></parent>
          <artifactId>shop-api</artifactId></project>
        -- lib/pom.xml --
        <project><parent><artifactId>corporate</artifactId></parent></project>
        """,
        """
        ./mvnw -fae -pl api,:shop-api,!lib test => api@api/pom.xml:2 :shop-api@api/pom.xml:2 lib!
        mvn verify -Pit,gone                    => it@pom.xml:2 gone!
        api$ mvn -P it                          => it@pom.xml:2
        mvn -f lib -P release                   => release?
        """);
  }

  @Test
  void entryPoints() {
    check(
        """
        -- pyproject.toml --
        [project.scripts]
        shop = "shop.cli:main"
        -- old/setup.cfg --
        [options.entry_points]
        console_scripts =
            legacy = old:main
        -- older/setup.py --
        setup(entry_points={"console_scripts": ["oldest=old:main"]})
        -- js/package.json --
        {"name": "@shop/sync", "bin": "cli.js"}
        """,
        """
        uv run --with rich shop serve => shop@pyproject.toml:2
        poetry run legacy             => legacy@old/setup.cfg:3
        oldest                        => oldest@older/setup.py:1
        sync                          => sync@js/package.json:1
        git status                    => git!
        uv run -m shop                =>
        ./shop                        =>
        """);
  }

  @Test
  void malformedManifestsAndLoopsLeaveTheAnswerOpen() {
    check(
        """
        -- package.json --
        {"scripts": {"a":
        -- Cargo.toml --
        [package
        -- pom.xml --
        <!DOCTYPE project [<!ENTITY e "text">]><project>&e;</project>
        -- Taskfile.yml --
        includes: {again: Taskfile.yml}
        -- justfile --
        mod again 'justfile'
        -- Makefile --
        include Makefile
        A = $(A) $(A)
        $(A):
        -- composer.json --
        """
            + "{\"a\":".repeat(1000),
        """
        npm run x         => x?
        cargo run --bin x => x?
        mvn -Px           => x?
        task x            => x?
        just x            => x?
        make x            => x?
        composer x        => x?
        """);
  }

  @Test
  void anAbsentNameComesWithWhatIsThereInstead() {
    Manifests manifests = Archive.of("-- Makefile --\ndev: deps\n\tnpm start\n").manifests();
    var absent = (Lookup.Absent) manifests.find(use("make serve"), "");
    assertThat(absent.manifests()).containsExactly("Makefile");
    assertThat(absent.others())
        .containsExactly(new Definition("dev", "Makefile", 1, "deps\nnpm start"));
    assertThat(absent.consulted()).containsExactlyInAnyOrder("GNUmakefile", "makefile", "Makefile");
  }

  @Test
  void aManifestThatCannotBeReadLeavesTheAnswerOpen() {
    Archive archive = Archive.of("");
    archive.files().put("Makefile", null);
    assertThat(archive.manifests().find(use("make x"), "")).isInstanceOf(Lookup.Unknown.class);
  }
}
