package dev.memls.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.Fixture;
import dev.memls.code.Outline;
import dev.memls.code.Pin;
import dev.memls.code.Source;
import dev.memls.code.syntax.Grammar;
import dev.memls.code.syntax.TreeSitter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolsTest {
  private static String places(String path, String code, String... names) {
    Outline outline = new Source(path, code).outline();
    return Stream.of(names)
        .map(
            name ->
                outline.cited(name).stream()
                    .map(
                        found ->
                            found.excerpt().ranges().stream()
                                .map(Object::toString)
                                .collect(joining("+")))
                    .collect(joining("|")))
        .collect(joining(" "));
  }

  @Test
  void java() {
    assertThat(
            places(
                "A.java",
                """
        class Config {
          static final int PORT = 1, LIMIT = 2; // 😀
          /** Not part of it. */
          @Deprecated
          void load() { int local; }
          Config() {}
          void load(int x) {}
          enum Mode { FAST }
        }
        """,
                "Config",
                "LIMIT",
                "Config.load",
                "Config#load",
                "Mode.FAST",
                "local"))
        .isEqualTo("1-9 2 4-5+7 4-5+7 8 ");
  }

  @Test
  void python() {
    assertThat(
            places(
                "app/config.py",
                """
        PORT: int = 1
        class Config:
            retries = 3
            def __init__(self):
                self.name = local = ""
            @staticmethod
            def load():
                pass
        class Other:
            def load(self): ...
        """,
                "PORT",
                "Config.retries",
                "Config.name",
                "config.Config.load",
                "load",
                "local"))
        .isEqualTo("1 3 5 6-8 6-8|10 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.ts", "a.tsx"})
  void typeScript(String path) {
    assertThat(
            places(
                path,
                """
        export const PORT = 1;
        export function parse(a: string): void;
        export function parse(a: unknown) {
        }
        interface Options { port: number }
        enum Mode { Fast, Slow = 2 }
        class Config {
          private retries = 3;
          load = () => { const local = 1; };
        }
        """,
                "PORT",
                "parse",
                "Options.port",
                "Fast",
                "Mode.Slow",
                "retries",
                "Config.load",
                "local"))
        .isEqualTo("1 2+3-4 5 6 6 8 9 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
      A.java | package com.acme;\\nrecord P(int x,\\n int y) { void f(int z) {} } | P.y com.acme.P z | §3 2-3 §
      A.cs   | namespace My.App;\\nrecord R(string Name);                          | R.Name My.App.R | 2 2
      a.ts   | class C {\\n constructor(private readonly s: S, t: T) {}\\n}        | C.s t           | §2 §
      a.h    | class API Widget {\\n void draw();\\n};                             | Widget::draw    | 2
      a.py   | type Alias = int                                                   | Alias           | 1
      a.rs   | trait T {\\n type O;\\n}\\n#[cfg(unix)]\\n/// Doc.\\nfn g() {}        | T.O g           | 2 4-6
      a.go   | package a\\ntype S struct {\\n io.Reader\\n}                         | S.Reader        | 3
      a.js   | P.prototype.run = function () {};                                  | P.prototype.run | 1
      a.md   | <a id="one"></a>\\n# A\\ntext\\n# B {#two}\\nmore                     | one two         | 2-3 4-5
      """)
  void lessCommonDeclarations(String path, String code, String names, String lines) {
    assertThat(places(path, code.replace("\\n", "\n"), names.split(" ", -1))).isEqualTo(lines);
  }

  @Test
  void kotlin() {
    assertThat(
            places(
                "a.kt",
                """
        const val PORT = 1
        @Service
        class Config(val name: String) {
          val size: Int
            get() = 3
          companion object {
            fun make() {}
          }
        }
        enum class Mode {
          FAST
        }
        fun <T> List<T>.second(): T = this[1]
        """,
                "PORT",
                "Config",
                "Config.name",
                "size",
                "Config.make",
                "Mode.FAST",
                "List.second"))
        .isEqualTo("1 2-9 3 4-5 7 11 13");
  }

  @Test
  void swift() {
    assertThat(
            places(
                "a.swift",
                """
        @MainActor
        struct Config {
          var name: String { "" }
          init(port: Int) {}
          func move(_ x: Int, to y: Int) {}
        }
        extension Config {
          func move(_ x: Int, by y: Int) {}
        }
        enum Mode { case fast, slow }
        """,
                "Config",
                "Config.name",
                "Config.init",
                "Config.move",
                "move(_:by:)",
                "Mode.slow"))
        .isEqualTo("1-6 3 4 5+8 8 10");
  }

  @Test
  void php() {
    assertThat(
            places(
                "a.php",
                """
        <?php
        #[Entity]
        class Config {
          const PORT = 1;
          private int $retries = 3;
          function __construct(
            private Store $store) {}
        }
        function load() {}
        """,
                "Config",
                "Config::PORT",
                "Config::$retries",
                "Config::$store",
                "load"))
        .isEqualTo("2-8 4 5 7 9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      load(int)                      | 3
      A.load(int[])                  | 4
      load(java.lang.String)         | 5
      load(Map<String, Long>, int)   | 6
      load(Map, int)                 | 6
      load(a, b)                     | 6
      load(x)                        | 3+4
      load(double)                   | 3+4+5
      load(a, b, c)                  | 2+3+4+5+6
      A(long)                        | 8
      """)
  void aSignaturePicksAnOverload(String name, String lines) {
    assertThat(
            places(
                "A.java",
                """
        class A {
          void load() {}
          void load(final int x) {}
          void load(int[] x) {}
          void load(@Named("a, b") String s) {}
          <T> void load(Map<String, Long> m, /* c, d */ int n) {}
          A() {}
          A(long id) {}
        }
        """,
                name))
        .isEqualTo(lines);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
      a.ts          | export { x, a as b } from './b';\\nexport * as ns from 'c';   | x b ns a | §1 1 2 §
      a.js          | import { x } from './b';\\nexport {\\n x as default };         | default  | 2-3
      a.ts          | const x = 1;\\nexport { x };                                  | x        | 1
      a.js          | const o = { default: 1 };\\nexport default function f() {\\n}  | default  | 2-3
      a.rs          | pub use a::{b, c as d, e::{self, f}};\\nuse g::h;             | b d e f h | §1 1 1 1 §
      p/__init__.py | from .a import x, y as z\\ndef f():\\n  from b import w        | x z y w  | §1 1  §
      a.py          | from .a import x, y\\n__all__ = ["x"]                         | x y      | §1 §
      """)
  void exports(String path, String code, String names, String lines) {
    assertThat(places(path, code.replace("\\n", "\n"), names.split(" ", -1))).isEqualTo(lines);
  }

  @ParameterizedTest
  @EnumSource
  void everyGrammarLoadsWithItsQueries(Grammar grammar) {
    assertThat(TreeSitter.declarations(grammar, "a", "").orElseThrow().declared()).isEmpty();
  }

  @Test
  void aSlowFileIsGivenUpAndHoldsUpNoOther() throws InterruptedException {
    assertThat(places("B.java", "class B {}", "B")).isEqualTo("1");
    var slow = new Source("A.java", "class A { int a = " + "(".repeat(500_000));
    var parsing = new Thread(slow::outline);
    parsing.start();
    while (parsing.isAlive()
        && Stream.of(parsing.getStackTrace()).noneMatch(StackTraceElement::isNativeMethod)) {
      Thread.sleep(10);
    }

    assertThat(places("C.java", "\nclass C {}", "C")).isEqualTo("2");
    assertThat(parsing.isAlive()).isTrue();
    assertThat(slow.outline().parsed()).isFalse();
  }

  @Test
  void aShortMemberOfAnotherClassIsNotTheSameOne() {
    Fixture project =
        Fixture.committed(
            """
        -- a.py --
        class A:
            timeout = 30
        class B:
            pass
        -- .ai/MEMORY.md --
        - [kind:config] [area:a] See `a.py#A.timeout`.
        """);
    project.write("a.py", "class A:\n    pass\nclass B:\n    timeout = 30\n");
    assertThat(project.anchors()).containsExactly("changed a.py:4-4");
  }

  @Test
  void otherParsedLanguages() {
    assertThat(places("a.ts", "\nexport const { a, b: c, d = 1 } = make();\n", "a", "c", "d"))
        .isEqualTo("2 2 2");
    assertThat(places("a.rb", "class A\n  attr_reader :x, :y\nend\n", "A.y")).isEqualTo("2");
    assertThat(
            places(
                "a.js",
                "exports.run = function () {};\nconst limits = {\n  port: 1,\n};\nclass A { #x = 1; go() {} }\n",
                "run",
                "limits.port",
                "A.go"))
        .isEqualTo("1 3 5");
    assertThat(
            places(
                "a.go",
                "package a\nconst (\n\tPort = 1\n)\ntype Config struct {\n\tName string\n}\nfunc (c *Config) Load() {\n}\n",
                "Port",
                "Config",
                "Config.Name",
                "Config.Load"))
        .isEqualTo("3 5-7 6 8-9");
    assertThat(
            places(
                "a.rs",
                "const PORT: u16 = 1;\n/// Doc.\n#[derive(Debug)]\nstruct Config<T> { name: T }\nimpl<T> Config<T> {\n    fn load() {}\n}\n",
                "PORT",
                "Config",
                "Config.name",
                "Config::load"))
        .isEqualTo("1 3-4 4 6");
    assertThat(
            places(
                "A.cs",
                "namespace App {\n  class Config {\n    const int Port = 1;\n    public string Name { get; }\n    void Load() {}\n  }\n}\n",
                "Port",
                "Config.Name",
                "App.Config.Load"))
        .isEqualTo("3 4 5");
    assertThat(
            places(
                "a.c",
                "#define PORT 1\nstruct config {\n  char *name;\n};\nstatic int limit = 2;\nchar *load(struct config *c) {\n}\n",
                "PORT",
                "config",
                "config.name",
                "limit",
                "load"))
        .isEqualTo("1 2-4 3 5 6-7");
    assertThat(
            places(
                "a.cpp",
                "namespace app {\ntemplate <class T>\nvoid Config<T>::load() {\n}\n}\n",
                "Config::load"))
        .isEqualTo("2-4");
    assertThat(
            places(
                "a.rb",
                "module App\n  PORT = 1\n  class Config\n    def self.load\n    end\n    def ok?; end\n  end\nend\n",
                "App::PORT",
                "Config.load",
                "Config#ok?"))
        .isEqualTo("2 4-5 6");
    assertThat(places("a.sh", "export PORT=1\nload() {\n  x=1\n}\n", "PORT", "load", "x"))
        .isEqualTo("1 2-4 ");
  }

  @Test
  void sectionsAndTheWordSearch() {
    assertThat(
            places(
                "a.md",
                "# Guide\n## Set-up & run\ntext\n### Deeper\n\n## Next\n## Next\n",
                "set-up--run",
                "next-1"))
        .isEqualTo("2-4 7");
    assertThat(places("a.scala", "// calls load\ndef load() {\n  go()\n}\n", "Config.load", "loa"))
        .isEqualTo("2-4 ");
  }

  private final Fixture project =
      Fixture.committed(
          """
      -- a.py --
      def load(path):
          return open(path).read().splitlines()

      def save(): pass
      -- b.py --
      def save(): return 1
      -- MEMORY.md --
      - [kind:decision] [area:io] See `a.py#load` and symbol:load.
      -- AGENTS.md --
      See `a.py#load`.
      """);

  @Test
  void aDeclarationIsCurrentWhereverItStandsInItsFile() {
    assertThat(project.prepend("a.py", "import os\n").anchors()).containsOnly("current");
  }

  @Test
  void inProseAnUnpinnedDeclarationOnlyHasToExist() {
    assertThat(project.replace("a.py", "splitlines", "split").anchors())
        .containsExactly("changed a.py:1-2", "changed a.py:1-2", "current");
  }

  @Test
  void aDeclarationIsFollowedToAnotherFileOrName() {
    String code = project.read("a.py");
    assertThat(project.write("a.py", "").write("c.py", code).anchors())
        .containsExactly("moved c.py:1-2", "current", "moved c.py:1-2");
    assertThat(project.delete("c.py").write("a.py", code.replace("load", "read_lines")).anchors())
        .containsExactly("changed a.py:1-2", "missing", "changed a.py:1-2");
    assertThat(project.write("a.py", "").anchors()).containsOnly("missing");
  }

  @Test
  void severalMatchesAreListedAndNotGuessed() {
    JsonNode anchor =
        project
            .write("MEMORY.md", "- [kind:bug] [area:io] symbol:save\n")
            .ok("anchors", "MEMORY.md")
            .at("/anchors/0");
    assertThat(anchor.has("now")).isFalse();
    assertThat(anchor.get("candidates").findValuesAsText("path")).containsExactly("a.py", "b.py");
    assertThat(project.ok("pin", "MEMORY.md").get("pinned").asInt()).isZero();
  }

  @Test
  void pinsOfAWordSearchHoldWhereThereIsAParser() {
    // The declarations start a line earlier than these pins, and "local" is none.
    Fixture pinned =
        Fixture.committed(
            """
        -- a.kt --
        @Test
        fun load() {
          val local = 1
        }
        -- a.swift --
        @MainActor
        func save() {
        }
        -- a.php --
        <?php
        #[Pure]
        function drop() {
        }
        -- .ai/MEMORY.md --
        - [kind:decision] [area:io] See `a.kt#load@3b3ca058`, `a.kt#local@30618e1a`,
          `a.swift#save@b65f38bf`, `a.php#drop@db6efe2b`, symbol:load@3b3ca058,
          symbol:local@30618e1a and `a.kt#local`.
        """);
    assertThat(pinned.anchors()).hasSize(7).containsOnly("current");
    assertThat(pinned.replace("a.kt", "= 1", "= 2").anchors())
        .containsExactly(
            "changed a.kt:1-4",
            "changed a.kt:3-3",
            "current",
            "current",
            "changed a.kt:1-4",
            "changed a.kt:3-3",
            "changed a.kt:3-3");
  }

  @Test
  void aSignatureIsPinnedAsWrittenAndIgnoresOtherOverloads() {
    Fixture overloaded =
        Fixture.committed(
            """
        -- A.java --
        class A {
          void load(int x, String s) { one(); }
          void load() { two(); }
        }
        -- .ai/MEMORY.md --
        - [kind:decision] [area:io] See `A.java#load(int, String)`.
        """);
    overloaded.ok("pin", Fixture.MEMORY);
    String cited = "#load(int, String)@" + Pin.of(List.of("void load(int x, String s) { one(); }"));
    assertThat(overloaded.read(Fixture.MEMORY)).contains("`A.java" + cited + "`");
    assertThat(overloaded.replace("A.java", "two", "three").anchors()).containsExactly("current");
    assertThat(overloaded.move("A.java", "B.java").fixed(Fixture.MEMORY))
        .contains("`B.java" + cited + "`");
    assertThat(overloaded.replace("B.java", "one", "four").anchors())
        .containsExactly("changed B.java:2-2");
  }

  @Test
  void aDeclarationWinsOverItsReExport() {
    Fixture exporting =
        Fixture.committed(
            """
        -- a.ts --
        export function load() {}
        -- index.ts --
        export { load, load as read } from './a';
        -- .ai/MEMORY.md --
        - [kind:decision] [area:io] See `a.ts#load`, `index.ts#load`, symbol:load and symbol:read.
        """);
    assertThat(exporting.ok("anchors").findValues("now"))
        .extracting(now -> now.get("path").asText())
        .containsExactly("a.ts", "index.ts", "a.ts", "index.ts");
    exporting.ok("pin", Fixture.MEMORY);
    exporting.write("b.ts", exporting.read("a.ts")).write("a.ts", "export { load } from './b';\n");
    assertThat(exporting.anchors())
        .containsExactly("moved b.ts:1-1", "current", "current", "current");
    assertThat(exporting.replace("index.ts", "./a", "./b").anchors())
        .containsExactly(
            "moved b.ts:1-1", "changed index.ts:1-1", "current", "changed index.ts:1-1");
  }
}
