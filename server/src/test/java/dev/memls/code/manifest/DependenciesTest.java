package dev.memls.code.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.code.manifest.dependency.Dependencies;
import dev.memls.code.manifest.dependency.Dependency;
import dev.memls.code.manifest.dependency.Ecosystem;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DependenciesTest {
  /** Each row is a name, its resolved version and its place. */
  private static void check(String archive, String table) {
    Dependencies found = Archive.of(archive).manifests().dependencies();
    assertThat(found.isComplete()).isTrue();
    assertThat(found.all())
        .map(each -> each.name() + " [" + each.resolved() + "] " + each.path() + ":" + each.line())
        .containsExactlyInAnyOrderElementsOf(table.lines().toList());
  }

  @Test
  void node() {
    check(
        """
        -- package.json --
        {"packageManager": "pnpm@9.1.0+sha512.abc", "engines": {"node": ">=20"},
         "dependencies": {"react": "catalog:", "vue": "catalog:old", "ui": "workspace:*"}}
        -- pnpm-workspace.yaml --
        catalog: {react: ^19.0.0}
        catalogs: {old: {vue: 2.70}}
        -- deno.json --
        {"imports": {"assert": "jsr:@std/assert@^1.0"}}
        -- node_modules/a/package.json --
        {"dependencies": {"b": "1"}}
        -- test/fixtures/package.json --
        {broken
        """,
        """
        pnpm [9.1.0] package.json:1
        node [>=20] package.json:1
        react [^19.0.0] package.json:2
        vue [2.70] package.json:2
        ui [workspace:*] package.json:2
        @std/assert [^1.0] deno.json:1
        """);
  }

  @Test
  void python() {
    check(
        """
        -- pyproject.toml --
        [project]
        requires-python = ">=3.10"
        # dependencies = ["grpcio"]
        dependencies = [
          "grpcio",
          "uvicorn[standard]>=0.30,<1; os_name != 'nt'",
        ]
        [dependency-groups]
        dev = [{include-group = "lint"}, "pytest~=8.0"]
        [tool.poetry.group.docs.dependencies]
        mkdocs = { version = "^1.5" }
        -- requirements/dev.txt --
        -r base.txt
        ruff==0.5.0  # lint
        -- setup.py --
        setup(install_requires=["click>=8"], extras_require={"fast": ["orjson"]}, name="x")
        -- setup.cfg --
        [options]
        install_requires =
            attrs>=23
        """,
        """
        python [>=3.10] pyproject.toml:2
        grpcio [] pyproject.toml:5
        uvicorn [>=0.30,<1] pyproject.toml:6
        pytest [~=8.0] pyproject.toml:9
        mkdocs [^1.5] pyproject.toml:11
        ruff [==0.5.0] requirements/dev.txt:2
        click [>=8] setup.py:1
        orjson [] setup.py:1
        attrs [>=23] setup.cfg:3
        """);
  }

  @Test
  void goAndRust() {
    check(
        """
        -- go.mod --
        go 1.21
        toolchain go1.22.3
        require (
          github.com/spf13/cobra v1.8.0
          golang.org/x/sys v0.20.0 // indirect
        )
        exclude (
          example.org/bad v1.0.0
        )
        -- Cargo.toml --
        [workspace.package]
        edition = "2021"
        [workspace.dependencies]
        tokio = { version = "1.38" }
        -- cli/Cargo.toml --
        [package]
        edition.workspace = true
        rust-version = "1.80"
        [target.'cfg(unix)'.dependencies]
        tokio.workspace = true
        """,
        """
        go [>=1.21] go.mod:1
        go [>=1.22.3] go.mod:2
        github.com/spf13/cobra [v1.8.0] go.mod:4
        rust-edition [2021] Cargo.toml:2
        tokio [1.38] Cargo.toml:4
        rust [1.80] cli/Cargo.toml:3
        tokio [1.38] cli/Cargo.toml:5
        """);
  }

  @Test
  void jvm() {
    check(
        """
        -- pom.xml --
        <project><artifactId>shop</artifactId><properties>
          <java.version>21</java.version><gson.version>2.11</gson.version>
        </properties></project>
        -- api/pom.xml --
        <project><parent><groupId>g</groupId><artifactId>shop</artifactId></parent><dependencies>
          <dependency><groupId>g</groupId><artifactId>gson</artifactId><version>${gson.version}</version></dependency>
        </dependencies></project>
        -- build.gradle.kts --
        plugins { kotlin("jvm") version "2.0.0" }
        java { sourceCompatibility = JavaVersion.VERSION_1_8 }
        dependencies { implementation("io.ktor:ktor-server-core:$ktor") }
        -- gradle.properties --
        ktor=2.3.1
        -- gradle/libs.versions.toml --
        [versions]
        okio = "3.9"
        [libraries]
        okio = { module = "com.squareup.okio:okio", version.ref = "okio" }
        -- gradle/wrapper/gradle-wrapper.properties --
        distributionUrl=https\\://example.org/gradle-8.7-bin.zip
        """,
        """
        java [21] pom.xml:2
        g:shop [] api/pom.xml:1
        g:gson [2.11] api/pom.xml:2
        org.jetbrains.kotlin.jvm [2.0.0] build.gradle.kts:1
        kotlin [2.0.0] build.gradle.kts:1
        java [1.8] build.gradle.kts:2
        io.ktor:ktor-server-core [2.3.1] build.gradle.kts:3
        com.squareup.okio:okio [3.9] gradle/libs.versions.toml:4
        gradle [8.7] gradle/wrapper/gradle-wrapper.properties:1
        """);
  }

  @Test
  void dotnetRubyAndPhp() {
    check(
        """
        -- a/A.csproj --
        <Project><PropertyGroup><TargetFrameworks>net8.0;net48;netstandard2.0</TargetFrameworks></PropertyGroup>
          <ItemGroup><PackageReference Include="Serilog" /></ItemGroup></Project>
        -- Directory.Packages.props --
        <Project><ItemGroup><PackageVersion Include="Serilog" Version="4.0.1" /></ItemGroup></Project>
        -- global.json --
        {"sdk": {"version": "9.0.100"}}
        -- Gemfile --
        gem "rails", "~> 7.1", ">= 7.1.3", require: "2"
        -- a.gemspec --
        spec.required_ruby_version = ">= 3.2"
        spec.add_dependency "mcp"
        -- composer.json --
        {"require": {"php": "^8.2", "laravel/framework": "^11.0"}}
        """,
        """
        dotnet [8.0] a/A.csproj:1
        Serilog [4.0.1] a/A.csproj:2
        Serilog [4.0.1] Directory.Packages.props:1
        dotnet [9.0.100] global.json:1
        rails [~> 7.1, >= 7.1.3] Gemfile:1
        ruby [>= 3.2] a.gemspec:1
        mcp [] a.gemspec:2
        php [^8.2] composer.json:1
        laravel/framework [^11.0] composer.json:1
        """);
  }

  @Test
  void toolchainFiles() {
    check(
        """
        -- .nvmrc --
        v20.11.0
        -- .tool-versions --
        golang 1.22.1 # pinned
        java temurin-21.0.2
        -- mise.toml --
        [tools]
        python = ["3.12"]
        -- rust-toolchain.toml --
        [toolchain]
        channel = "1.80.0"
        """,
        """
        node [v20.11.0] .nvmrc:1
        go [1.22.1] .tool-versions:1
        java [21.0.2] .tool-versions:2
        python [3.12] mise.toml:2
        rust [1.80.0] rust-toolchain.toml:2
        """);
  }

  @Test
  void aMalformedManifestMakesTheListIncomplete() {
    assertThat(
            Archive.of("-- pyproject.toml --\n[project\n").manifests().dependencies().isComplete())
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      NODE      | next                        | Next.js        | true
      NODE      | tailwindcss                 | Tailwind CSS   | true
      NODE      | tailwindcss                 | Tailwind       | true
      NODE      | @angular/core               | Angular        | true
      NODE      | @tanstack/react-query       | TanStack Query | true
      NODE      | @types/node                 | Node.js        | false
      NODE      | @sentry/react               | React          | false
      NODE      | dayjs                       | day            | false
      PYTHON    | typing_extensions           | Typing-Extensions | true
      GO        | github.com/spf13/cobra      | cobra          | true
      GO        | charm.land/bubbletea/v2     | Bubble Tea     | true
      GO        | cloud.google.com/go         | Go             | false
      GO        | golang.org/x/net            | .NET           | false
      JVM       | org.springframework.boot:spring-boot-starter-parent | Spring Boot | true
      JVM       | org.junit.jupiter:junit-jupiter | JUnit      | true
      PHP       | laravel/framework           | Laravel        | true
      TOOLCHAIN | node                        | Node.js        | true
      TOOLCHAIN | dotnet                      | .NET           | true
      TOOLCHAIN | java                        | JDK            | true
      """)
  void knowsTheNamesThatProseUses(Ecosystem ecosystem, String name, String words, boolean named) {
    assertThat(new Dependency(ecosystem, name, "", "", "", 1).isNamed(words)).isEqualTo(named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      react  ; 18     ; ^18.2.0        ; AGREES  ; 18
      react  ; 18     ; ^19.0.0-rc.1   ; DIFFERS ; 19
      react  ; 18.x   ; ~19.1.0        ; DIFFERS ; 19.x
      react  ; 18.2   ; ^18.3.1        ; DIFFERS ; 18.3
      react  ; 19     ; ^18 || ^19     ; AGREES  ; 18
      zod    ; v3     ; 4.0.5          ; DIFFERS ; v4
      node   ; 18.2   ; 18             ; UNKNOWN ; 18
      python ; 3.12   ; >=3.9          ; AGREES  ; 3.9
      python ; 3.12   ; >=3.9,<3.12    ; DIFFERS ; 3.9
      python ; 3.9    ; >=3.10,<4      ; DIFFERS ; 3.10
      python ; 3.10+  ; >=3.11         ; DIFFERS ; 3.11+
      python ; >=3.10 ; <4, >=3.10.2   ; AGREES  ; >=3.10
      rails  ; 7      ; ~> 7.1         ; AGREES  ; 7
      go     ; 1.21   ; 1.24.0         ; DIFFERS ; 1.24
      rust   ; 2021   ; 1.80           ; UNKNOWN ;
      rust-edition ; 2021 ; 2024       ; DIFFERS ; 2024
      rust-edition ; 1.80 ; 2024       ; UNKNOWN ;
      java   ; 8      ; 1.8            ; AGREES  ; 8
      gson   ; 2.5    ; [2.0,3.0)      ; AGREES  ; 2.0
      ui     ; 1      ; workspace:*    ; UNKNOWN ;
      ui     ; 1      ; ${ui.version}  ; UNKNOWN ;
      ui     ; 1      ; <4             ; UNKNOWN ;
      ui     ; 1      ; 3d/viewer      ; UNKNOWN ;
      exp    ; 1      ; v0.0.0-2024-ab ; UNKNOWN ;
      node   ; 20     ; lts/iron       ; UNKNOWN ;
      node   ; latest ; 20             ; UNKNOWN ;
      """)
  void comparesAtThePrecisionWritten(
      String name, String written, String spec, Dependency.Agreement agreement, String corrected) {
    var dependency = new Dependency(Ecosystem.TOOLCHAIN, name, spec, spec, "", 1);
    assertThat(dependency.compare(written)).isEqualTo(agreement);
    assertThat(dependency.corrected(written)).isEqualTo(Optional.ofNullable(corrected));
  }
}
