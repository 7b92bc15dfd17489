package dev.memls.secret;

import dev.memls.text.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Private keys in PEM armour (RFC 7468), which OpenSSH and PGP use too. */
final class PrivateKeys {
  private static final Pattern BEGIN =
      Pattern.compile("-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}");

  /** What may separate two lines of a key: white space, quoting punctuation, or a literal "\n". */
  private static final String GAP = "(?:\\\\[rn]|[\\s>\"',]){0,200}+";

  private static final Pattern LINE =
      Pattern.compile(
          GAP
              + "(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\\r\\n]{0,200}+|([A-Za-z0-9+/=]{16,}+))");
  private static final Pattern END =
      Pattern.compile(
          GAP
              + "(?:[A-Za-z0-9+/=.]{1,15}+"
              + GAP
              + "){0,2}-{4,5} ?END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}");

  private static final Pattern CUT_SHORT =
      Pattern.compile(GAP + "[A-Za-z0-9+/=\\[(]{0,15}+(?:\\.\\.\\.|…)");

  /** An Ed25519 key in PKCS #8, in characters of Base64. */
  private static final int SHORTEST_KEY = 64;

  private PrivateKeys() {}

  /**
   * A header alone is a fragment, and still found: the key may follow in a form that is not
   * recognised.
   */
  static void find(String text, List<Secret> found) {
    if (!text.contains("PRIVATE KEY")) {
      return;
    }
    Matcher begin = BEGIN.matcher(text);
    Matcher line = LINE.matcher(text);
    Matcher footer = END.matcher(text);
    while (begin.find()) {
      int end = begin.end();
      int body = 0;
      while (line.region(end, text.length()).lookingAt()) {
        end = line.end();
        body +=
            line.group(1) == null || Placeholders.isFiller(line.group(1))
                ? 0
                : line.group(1).length();
      }
      boolean whole =
          body >= SHORTEST_KEY && !CUT_SHORT.matcher(text).region(end, text.length()).lookingAt();
      if (footer.region(end, text.length()).lookingAt()) {
        end = footer.end();
      }
      found.add(
          new Secret(
              new Span(begin.start(), end),
              "private key",
              whole ? Secret.Sign.FORMAT : Secret.Sign.FRAGMENT));
    }
  }
}
