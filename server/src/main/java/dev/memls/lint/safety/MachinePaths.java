package dev.memls.lint.safety;

import static java.util.Objects.requireNonNullElse;

import dev.memls.lint.Fix;
import dev.memls.lint.Subject;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds absolute paths in text, for the two rules about them, and makes them relative. */
public final class MachinePaths {
  /** What may follow in a path: no white space, quote or closing bracket. */
  private static final String CHAR = "[^\\s`'\"<>|,;)\\]*，。、；）]";

  /**
   * A path does not start inside a word, except in scripts without spaces and after a compiler's -I
   * or -L.
   */
  private static final String START =
      "(?:(?<![[\\p{L}\\p{N}_./\\\\~$}>)\\]*%#!@-]&&[^"
          + Words.UNSPACED
          + "]])(?<![\\w-]{2}:(?=//))|(?<=\\s-[IL]))";

  private static final String URL = "file:/" + CHAR + "*+";
  private static final String DRIVE = "[A-Za-z]:[\\\\/](?!/)[\\w$%.\\\\]" + CHAR + "*+";
  private static final String UNC = "\\\\\\\\[\\w.$-]{2,}+\\\\[\\w$]" + CHAR + "*+";

  /** It ends where the next path of a list such as PATH begins. */
  private static final String UNIX = "/[\\w.]" + CHAR + "*?(?=:/|(?!" + CHAR + "))";

  private static final Pattern PATH =
      Pattern.compile(
          "(?=[A-Za-z/\\\\])" + START + "(?:" + String.join("|", URL, DRIVE, UNC, UNIX) + ")");
  private static final Pattern HOME =
      Pattern.compile(
          "(?:file:/{1,3}+(?:localhost/)?)?(?:(?:/?[A-Za-z]:|/(?:mnt/|cygdrive/)?[a-z])/(?i:Users|Documents and Settings)|(?:/wsl[\\w.$]*+/[^/]++|/var|/usr|/export)?/?home|/?Users)/([\\p{L}\\p{N}_][^/]*+)(/.*)?");

  /**
   * User names that identify no person: placeholders, accounts of images and services, and web
   * routes. A service's account may end in "user", and so may a surname, but after a vowel.
   */
  private static final Pattern GENERIC_USER =
      Pattern.compile(
          "(?i)(?:your|my|the|some|current)?[-_]?(?:user(?:[-_]?name)?|name|login)\\d?|you|me|(?:john|jane)(?:[._-]?doe)?|x+|foo|example|someone|\\d++"
              + "|shared|public|default|all|linuxbrew|runner(?:admin)?|node|app|[a-z_-]*(?<![aeo])user|vscode|codespace|gitpod|circleci|jenkins|git|ubuntu|ec2-user|vagrant|jovyan|nonroot|deploy|www|site|coder"
              + "|create|edit|details|delete|new|list|index|dashboard|feed|settings|profile|page|about|.*\\.(?:html?|php|aspx?|[jt]sx?|vue)");

  private static final Pattern ROUTE_CUE =
      Pattern.compile("\\b(?:GET|POST|PUT|PATCH|DELETE|[Rr]oute|[Ee]ndpoint)[ `]{1,3}$");

  private MachinePaths() {}

  /** Everything that starts as an absolute path does, URL routes included. */
  public static List<Span> in(String text) {
    if (!mayHaveOne(text)) {
      return List.of();
    }
    return PATH.matcher(text)
        .results()
        .filter(
            path ->
                !ROUTE_CUE
                    .matcher(text.substring(Math.max(0, path.start() - 12), path.start()))
                    .find())
        .map(
            path -> {
              int end = path.end();
              while (".:!?".indexOf(text.charAt(end - 1)) >= 0) {
                end--;
              }
              return new Span(path.start(), end);
            })
        .toList();
  }

  /** Most slashes follow a letter or digit of a relative path, and start nothing. */
  private static boolean mayHaveOne(String text) {
    for (int slash = text.indexOf('/'); slash >= 0; slash = text.indexOf('/', slash + 1)) {
      char before = slash == 0 ? ' ' : text.charAt(slash - 1);
      if ((before < 'a' || before > 'z') && (before < '0' || before > '9')) {
        return true;
      }
    }
    return text.indexOf('\\') >= 0;
  }

  /** With single forward slashes. */
  static String normal(String path) {
    return path.replaceAll("\\\\++", "/").replaceFirst("%3[Aa]", ":");
  }

  /** Whether the path is in a home folder. Generic user names count only with {@code anyName}. */
  public static boolean isPersonal(String path, boolean anyName) {
    Matcher home = HOME.matcher(normal(path));
    return home.matches() && (anyName || !GENERIC_USER.matcher(home.group(1)).matches());
  }

  /**
   * These fixes are never safe, since the text may need an absolute path or be a command run
   * elsewhere.
   */
  static List<Fix> fixes(Subject subject, Span span) {
    String path =
        normal(subject.source(span)).replaceFirst("^file:/++(?=[A-Za-z]:)|^file:/*(?=/)", "");
    String root = PathText.of(subject.snapshot().root());
    boolean inLink = subject.text().content().startsWith("](", span.start() - 2);
    UnaryOperator<String> spelt =
        relative ->
            inLink ? PathText.relative(PathText.folder(subject.file().path()), relative) : relative;
    if (path.startsWith(root + "/") && path.length() > root.length() + 1) {
      String relative = spelt.apply(path.substring(root.length() + 1));
      return List.of(Fix.offer("Make the path relative: " + relative, new Edit(span, relative)));
    }
    for (int slash = path.indexOf('/');
        slash >= 0 && slash + 1 < path.length();
        slash = path.indexOf('/', slash + 1)) {
      String tail = path.substring(slash + 1);
      if (subject.snapshot().exists(PathText.join("", tail.replaceFirst("[:#].*", "")))) {
        return List.of(
            Fix.offer(
                "Make the path relative: " + spelt.apply(tail), new Edit(span, spelt.apply(tail))));
      }
    }
    Matcher home = HOME.matcher(path);
    return home.matches()
        ? List.of(
            Fix.offer(
                "Start the path with ~",
                new Edit(span, "~" + requireNonNullElse(home.group(2), ""))))
        : List.of();
  }
}
