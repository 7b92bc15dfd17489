package dev.memls.secret;

import dev.memls.text.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passwords that a command line feeds to a program's standard input. */
final class PipedSecrets {
  /** A space, or the break of a continued line. */
  private static final String GAP = "(?:[ \\t]|\\\\\\R){0,40}+";

  /** {@code chpasswd} takes a user before the password, and {@code passwd} takes it twice. */
  private static final String VALUE =
      "(?:\\$(?='))?(?<quote>[\"']?)(?:[\\w.-]{1,40}+:(?!//))?(?<value>[^\\s\"'`|]{4,300}?)(?:\\\\n)?\\k<quote>";

  private static final String READER = "(?<reader>(?:[^\\r\\n`;|&<\\\\]|\\\\\\R?){1,300}+)";

  private static final List<Pattern> FEEDS =
      List.of(
          Pattern.compile(
              "\\b(?:echo|printf|yes|Write-Output)(?: -[neE-]{1,2}+| [\"']?%s(?:\\\\n)?[\"']?){0,2} "
                  + VALUE
                  + GAP
                  + "\\\\?\\|(?!\\|)\\s{0,40}+"
                  + READER),
          Pattern.compile("(?<![^\\r\\n`;|&])" + READER + "<<< ?" + VALUE + "(?![^\\s`;|&)])"),
          Pattern.compile(
              "(?<![^\\r\\n`;|&])"
                  + READER
                  + "<<-? ?[\"']?(?<end>\\w{1,20}+)[\"']?\\R"
                  + GAP
                  + VALUE
                  + "\\R"
                  + GAP
                  + "\\k<end>\\b"));

  /** A command that says that its input is a password. Any word is one then. */
  private static final Pattern READS_A_PASSWORD =
      Pattern.compile(
          "(?i:(?:pass\\w*|token|secret|key)[-_](?:stdin|fd)|--with-token|passwd\\b|pass\\w* stdin)|\\bsudo(?: -\\w++)*? -\\w*S");

  /** A command that has to do with credentials, and is no filter that looks for such a word. */
  private static final Pattern MAY_READ_ONE =
      Pattern.compile(
          "(?i)^(?!\\s*+(?:\\w*grep|rg|sed|awk|jq|tee)\\b).*?(?:pass|secret|token|login|auth|unlock|crypt|\\b(?:key\\w*|su|kinit|gpg|ssh-add)\\b)",
          Pattern.DOTALL);

  private PipedSecrets() {}

  static void find(String text, List<Secret> found) {
    for (Pattern feed : FEEDS) {
      for (Matcher match = feed.matcher(text); match.find(); ) {
        String value = match.group("value");
        String reader = match.group("reader");
        if (!Placeholders.isStandIn(value)
            && (READS_A_PASSWORD.matcher(reader).find()
                || (MAY_READ_ONE.matcher(reader).find() && Values.isPasswordInProse(value)))) {
          found.add(new Secret(new Span(match.start("value"), match.end("value")), "password"));
        }
      }
    }
  }
}
