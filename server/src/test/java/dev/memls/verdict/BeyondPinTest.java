package dev.memls.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes that a pin sees and should not, and those that it does not see. */
class BeyondPinTest {

  private static Fixture pinned(String path, String code, String fact, String target) {
    Fixture project = Fixture.committed("").write(path, code.replace("¶", "\n") + "\n");
    project.ok("add", fact, "--tags", "kind:decision,area:net", "--evidence", path + target);
    return project.commit("Remember");
  }

  private static String status(Fixture project) {
    return project.ok("anchors").at("/anchors/0/status").asText();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '´',
      textBlock =
          """
      a.js ¦ #f ¦ function f(a) {¶  return g(a, 'x')¶} ¦ function f(a) {¶  // Why.¶  return g(¶    a,¶    "x",¶  );¶} ¦ moved
      a.js ¦ :1-3 ¦ function f(a) {¶  return g(a, 'x')¶} ¦ ¶function f(a) { return g(a, "x"); } ¦ moved
      a.py ¦ #f ¦ def f(a):¶  return g(a,'x') ¦ def f(a):¶    \'\'\'Docs.\'\'\'¶    return g(¶        a, "x",¶    ) ¦ moved
      A.java ¦ #f ¦ class A {¶int f(int a){return a+1;}¶} ¦ class A {¶  int f(int a) {¶    return a + 1;¶  }¶} ¦ moved
      a.go ¦ :2 ¦ package a¶var x = []int{1,2} ¦ package a¶var x = []int{¶ 1,¶ 2,¶} ¦ moved
      a.json ¦ :2 ¦ {¶"a": [1,2]¶} ¦ {¶  "a": [¶ 1,¶ 2¶ ]¶} ¦ moved
      a.js ¦ #f ¦ function f(a) {¶  return a¶} ¦ function f(a) {¶  return¶  a;¶} ¦ changed
      a.js ¦ #f ¦ function f() {¶  return 'a b'¶} ¦ function f() {¶  return 'ab'¶} ¦ changed
      a.js ¦ #f ¦ function f(a) {¶  return a - -1¶} ¦ function f(a) {¶  return a-- - 1¶} ¦ changed
      a.py ¦ #f ¦ def f(a):¶    return (a,) ¦ def f(a):¶    return (a) ¦ changed
      a.rs ¦ #f ¦ fn f() -> T {¶    g()¶} ¦ fn f() -> T {¶    g();¶} ¦ changed
      a.sh ¦ :1 ¦ echo '$HOME' ¦ echo "$HOME" ¦ changed
      A.java ¦ :2 ¦ class A {¶Object a = 'x';¶} ¦ class A {¶Object a = "x";¶} ¦ changed
      a.py ¦ :1-2 ¦ # Never call this while the lock is held.¶f() ¦ # Call this while the lock is held.¶f() ¦ changed
      a.py ¦ #f ¦ def f(a):¶    if a:¶        g()¶        h() ¦ def f(a):¶    if a:¶        g()¶    h() ¦ changed
      a.py ¦ :3-4 ¦ def f(a):¶    if a:¶        g()¶        h() ¦ def f(a):¶    if a:¶        g()¶    h() ¦ changed
      a.yaml ¦ :1-3 ¦ a:¶  b: 1¶  c: 2 ¦ a:¶  b: 1¶c: 2 ¦ changed
      a.py ¦ #f ¦ def f(a):¶  if a:¶    g(1,¶      2) ¦ def f(a):¶    if a:¶        g(1,¶        2) ¦ current
      a.yaml ¦ :1-3 ¦ a:¶- b¶- c ¦ a:¶  - b¶  - c ¦ current
      a.py ¦ #f ¦ N = 3¶def f():¶    return N ¦ N = 4¶def f():¶    return N ¦ changed
      a.go ¦ #f ¦ package a¶const (¶ limit = 3¶)¶func f() int { return limit } ¦ package a¶const (¶ limit = 4¶)¶func f() int { return limit } ¦ changed
      a.ts ¦ #f ¦ const OK = [¶  'a',¶]¶function f() { return OK } ¦ const OK = [¶  'b',¶]¶function f() { return OK } ¦ changed
      a.ts ¦ #f ¦ const OK = ['a']¶function f() { return OK } ¦ const OK: string[] = ["a"];¶function f() { return OK } ¦ current
      a.ts ¦ #f ¦ const g = () => 1¶function f() { return g() } ¦ const g = () => 2¶function f() { return g() } ¦ current
      """)
  void theCodeIsJudgedByWhatItMeans(
      String path, String target, String before, String after, String expected) {
    Fixture project = pinned(path, before, "It works so.", target);
    project.write(path, after.replace("¶", "\n") + "\n").commit("Change");
    assertThat(status(project)).isEqualTo(expected);
    assertThat(status(project.cloned())).isEqualTo(expected);
    project.fixed(Fixture.MEMORY);
    assertThat(status(project)).isEqualTo(expected.equals("changed") ? "changed" : "current");
    project.ok("confirm", project.ok("anchors").findValue("handle").asText());
    assertThat(status(project)).isEqualTo("current");
    assertThat(status(project.commit("Confirm").cloned())).isEqualTo("current");
  }

  @Test
  void wordsThatLeftACommentCountIfTheFactQuotesThem() {
    Fixture project =
        pinned(
            "a.py",
            "def fetch(url):¶    return get(url, retries=3)  # see RFC9110",
            "It follows RFC9110.",
            "#fetch");
    assertThat(status(project.replace("a.py", "  # see RFC9110", ""))).isEqualTo("changed");
  }

  @Test
  void aConstantThatChangesAgainNeedsAnotherLook() {
    Fixture project =
        pinned("a.py", "N = 3¶def f():¶    return N", "It is small.", "#f")
            .replace("a.py", "3", "4");
    assertThat(project.run("check").out()).contains("`N`, which this code uses, changed");
    project.ok("confirm", Fixture.MEMORY + ":5");
    assertThat(status(project.commit("Four").replace("a.py", "4", "5"))).isEqualTo("changed");
  }

  private static Fixture branched(String fact) {
    Fixture project = Fixture.committed("-- a.py --\nport = 8080\n");
    project.git("checkout", "-qb", "topic");
    return project
        .write(Fixture.MEMORY, "- [kind:config] [area:net] " + fact + " See `a.py:1`.\n")
        .commit("Remember");
  }

  @ParameterizedTest
  @CsvSource({"The port is 8080., changed", "The port is fixed., unverified"})
  void aSquashDoesNotMakeChangedCodeCurrent(String fact, String expected) {
    Fixture project = branched(fact).replace("a.py", "8080", "9090").commit("Move");
    project.git("checkout", "-q", "main");
    project.git("merge", "-q", "--squash", "topic");
    assertThat(status(project.commit("Topic"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"The port is 8080.", "The port is fixed."})
  void norDoesARebase(String fact) {
    Fixture project = branched(fact);
    project.git("commit", "-q", "--amend", "--no-edit", "--date", "2020-01-01T00:00:00Z");
    project.git("checkout", "-q", "main");
    project.replace("a.py", "8080", "9090").commit("Move").git("rebase", "-q", "main", "topic");
    assertThat(status(project)).isEqualTo("changed");
  }
}
