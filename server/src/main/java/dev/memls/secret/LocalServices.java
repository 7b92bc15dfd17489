package dev.memls.secret;

import dev.memls.text.Span;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a credential is for a service on the developer's own machine, such as a mock. */
final class LocalServices {
  private static final String LOCAL =
      "(?<![\\w-])(?:localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0|\\[::1]|host\\.docker\\.internal)(?!\\.?[\\w-])";

  /** The host of a URL or a login, or an address. Group 1 is set if it is this machine. */
  private static final Pattern HOST =
      Pattern.compile(
          "("
              + LOCAL
              + ")|(?<=://|@)(?![\\w.-]{0,200}?"
              + LOCAL
              + ")[\\w.-]{1,200}+(?![^\\s/]{0,300}@)"
              + "|\\b\\d{1,3}(?:\\.\\d{1,3}){3}\\b");

  /** A setting on a line of its own. Group 1 is the service in a name such as SHOP_DB_URL. */
  private static final Pattern SETTING =
      Pattern.compile(
          "\\s*+(?:export |-e )?[\"']?(?:([A-Z0-9]++)_)?[\\w.-]++[\"']?\\s*+[:=](?!//)");

  /** How far from a credential its host is looked for, in characters. */
  private static final int REACH = 400;

  private LocalServices() {}

  /** The hosts on its own line decide. Without any, those of the same command or settings do. */
  static boolean takes(Span secret, String text) {
    // The secret is left out, since an @ in it would start a host.
    String before = text.substring(Math.max(0, secret.start() - REACH), secret.start());
    String after = text.substring(secret.end(), Math.min(text.length(), secret.end() + REACH));
    List<String> lines = (before + "x" + after).lines().toList();
    int own = (int) (before + "x").lines().count() - 1;
    List<MatchResult> hosts = hosts(lines.subList(own, own + 1));
    if (hosts.isEmpty()) {
      int first = own;
      int last = own;
      while (first > 0 && belongTogether(lines.get(first - 1), lines.get(first))) {
        first--;
      }
      while (last + 1 < lines.size() && belongTogether(lines.get(last), lines.get(last + 1))) {
        last++;
      }
      hosts = hosts(lines.subList(first, last + 1));
    }
    return !hosts.isEmpty() && hosts.stream().allMatch(host -> host.group(1) != null);
  }

  private static List<MatchResult> hosts(List<String> lines) {
    return HOST.matcher(String.join("\n", lines)).results().toList();
  }

  private static boolean belongTogether(String line, String next) {
    Matcher one = SETTING.matcher(line);
    Matcher other = SETTING.matcher(next);
    return line.endsWith("\\")
        || (one.lookingAt() && other.lookingAt() && Objects.equals(one.group(1), other.group(1)));
  }
}
