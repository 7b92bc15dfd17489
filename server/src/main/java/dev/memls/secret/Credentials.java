package dev.memls.secret;

import dev.memls.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Secrets that have no shape of their own, found by what stands before them. */
final class Credentials {
  private static final List<String> CUES =
      List.of(
          "pass",
          "pwd",
          "secret",
          "token",
          "key",
          "://",
          "bearer",
          "authorization",
          "curl ",
          " -p",
          "cookie");

  private Credentials() {}

  static void find(String text, List<Secret> found) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (String cue : CUES) {
      if (lower.contains(cue)) {
        Contexts.find(text, found);
        return;
      }
    }
  }

  /** In a class of its own, so that text without a cue never pays for compiling the patterns. */
  private static final class Contexts {
    private static final String NAME =
        "(?<name>pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)|secret(?:[_-]?(?:access[_-]?)?key(?:[_-]?base)?)?|token"
            + "|(?:api|access|auth|private|signing|encryption|master|account|license)[ _-]?key)";
    private static final String VALUE =
        "(?:(?<quote>[\"'`])(?<quoted>[^\"'`\\r\\n]{1,2000}+)\\k<quote>|(?<bare>[^\\s\"'`,;|]{1,2000}+))";

    private static final Pattern URL =
        Pattern.compile("://[^\\s/:@\"'`]{0,200}+:([^\\s/\"'`]{1,300})@[\\w\\[<${]");
    private static final Pattern CURL =
        Pattern.compile(
            "\\bcurl\\b[^\\r\\n]{0,300}? (?:-u|--user)[ =][\"']?[^\\s:]{1,100}+:([^\\s\"'`]{1,300}+)");
    private static final Pattern COMMAND =
        Pattern.compile(
            "(?:\\b(?:mysql|mariadb)\\w{0,8}\\b[^\\r\\n`]{0,200}? -p|\\b(?:sshpass|docker login|podman login)\\b[^\\r\\n`]{0,200}? -p ?)[\"']?([^\\s\"'`-][^\\s\"'`]{3,300}+)");
    private static final Pattern ELEMENT =
        Pattern.compile("(?i)<(?:password|passphrase|secret|apikey)>([^\\s<]{4,300}+)</");
    private static final Pattern HEADER =
        Pattern.compile(
            "(?i)\\b(?:authorization[\"']?[ \\t]{0,8}[:=][ \\t]{0,8}[\"']?(?:basic|token|bearer)[ \\t]{1,8}|bearer[ \\t]{1,8}|cookie: [^\\r\\n]{0,200}?(?:sess|sid|auth)[\\w.-]{0,20}=)([\\w.~+/%-]{8,}+=*+)");
    private static final Pattern ASSIGNMENT =
        Pattern.compile(
            "(?i)"
                + NAME
                + "(?:[\"'`]|\\*\\*)?[ \\t]{0,40}+(?<operator>:=|=>|[:=])(?![:=])(?:\\*\\*)?[ \\t]{0,40}+"
                + VALUE);
    private static final Pattern FLAG =
        Pattern.compile("(?i)(?:--(?:[a-z]{1,20}-)?|\\b(?=password ))" + NAME + " " + VALUE);
    private static final Pattern PROSE =
        Pattern.compile(
            "(?i)"
                + NAME
                + "`?(?: (?:for|of|to|on|in)(?: [\\w.`@-]{1,40}+){1,4}?)? (?:is|was)(?: now| still| set to|:)? (?:\\*\\*)?"
                + VALUE);

    /** Hashes, ids, versions, sizes and dates, which prose often puts after "is". */
    private static final Pattern TECHNICAL =
        Pattern.compile(
            "(?i)v?\\d[\\d.:T-]*+(?:[a-z]{1,7}|[a-z]*+-[a-z-]++)?|(?:sha|md|aes|rsa|utf|base|hs|rs|es|ed|argon|pbkdf|oauth|uuid|pkcs|int|uint|x|ipv|http)[-v]?\\d[\\w-]*+|[a-z]++(?:[-_](?:[a-z]++|v?\\d{1,3}+)){1,12}");

    /** Words that make a quoted text a label or a message, and no passphrase. */
    private static final Pattern SENTENCE =
        Pattern.compile(
            "(?i)^\\S++ \\S++$|\\b(?:the|an?|is|are|be|to|of|in|from|for|not|must|your|you|see|ask|enter|required|invalid|pass\\w*)\\b");

    private static final Pattern IDENTIFIER =
        Pattern.compile(
            "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|[0-9a-f]{40}|[0-9a-f]{7,12}");

    static void find(String text, List<Secret> found) {
      addLiterals(URL, text, "password in a URL", found);
      Stream.of(CURL, COMMAND, ELEMENT)
          .forEach(pattern -> addLiterals(pattern, text, "password", found));
      for (Matcher header = HEADER.matcher(text); header.find(); ) {
        String value = header.group(1).replaceFirst("\\.+$", "");
        if (!Placeholders.isStandIn(value) && looksRandom(value, 8)) {
          found.add(
              new Secret(
                  new Span(header.start(1), header.start(1) + value.length()),
                  "credential in a header"));
        }
      }
      for (Pattern pattern : List.of(ASSIGNMENT, FLAG, PROSE)) {
        Matcher match = pattern.matcher(text);
        for (int from = 0; match.find(from); from = match.end("name")) {
          named(text, match, pattern == ASSIGNMENT).ifPresent(found::add);
        }
      }
    }

    private static void addLiterals(
        Pattern pattern, String text, String label, List<Secret> found) {
      pattern
          .matcher(text)
          .results()
          .filter(match -> !Placeholders.isStandIn(match.group(1)))
          .forEach(match -> found.add(new Secret(Span.of(match, 1), label)));
    }

    private static Optional<Secret> named(String text, Matcher match, boolean assigned) {
      boolean quoted = match.group("quoted") != null;
      String group = quoted ? "quoted" : "bare";
      String value = quoted ? match.group(group) : withoutTrailer(match.group(group));
      String name = match.group("name").toLowerCase(Locale.ROOT);
      boolean password = name.startsWith("pass") || name.equals("pwd");
      if (value.isEmpty() || endsPath(text, match.start()) || Placeholders.isStandIn(value)) {
        return Optional.empty();
      }
      // "password: hashed" and "password = other" are prose and code; PASSWORD=word and "word" are
      // values.
      boolean literal =
          quoted
              ? !match.group("quote").equals("`")
              : assigned
                  && text.charAt(match.start(group) - 1) == '='
                  && Character.isUpperCase(text.charAt(match.start()));
      boolean secret =
          password
              ? isPassword(
                  value, literal, name.length() > 4 && !(quoted && !literal && isCodeName(value)))
              : looksRandom(value, literal ? 8 : 12)
                  && !(IDENTIFIER.matcher(value).matches()
                      && (!assigned || name.equals("token"))
                      && !literal);
      int start = match.start(group);
      return secret
          ? Optional.of(
              new Secret(
                  new Span(start, start + value.length()), password ? "password" : "key or token"))
          : Optional.empty();
    }

    /** The name ends a path, as in the citation {@code bin/passwd:120-135}. */
    private static boolean endsPath(String text, int name) {
      return name > 0 && text.charAt(name - 1) == '/';
    }

    private static boolean isCodeName(String value) {
      return value.matches("[A-Za-z_]+");
    }

    /** Drops what ends the sentence, the URL parameter or the brackets around a bare value. */
    private static String withoutTrailer(String value) {
      return value
          .replaceFirst("(?:&\\w{1,40}=|-->|[，。；）]).*", "")
          .replaceFirst("(?:\\*\\*|[.:?)\\]}>]){1,8}$", "");
    }

    private static boolean isPassword(String value, boolean literal, boolean surelyNamed) {
      if (!isAlphabetic(value) || value.length() < (literal ? 4 : 6)) {
        return false;
      }
      if (literal) {
        return !value.contains(" ")
            ? surelyNamed || hasDigitAndLetter(value)
            : surelyNamed && value.length() < 60 && !SENTENCE.matcher(value).find();
      }
      boolean symbols =
          value.chars().anyMatch(c -> "@#$%^&*+".indexOf(c) >= 0)
              && value.chars().anyMatch(Character::isLetter);
      boolean digits = surelyNamed && value.chars().allMatch(Character::isDigit);
      return !value.contains(" ")
          && (digits
              || ((hasDigitAndLetter(value) || symbols) && !TECHNICAL.matcher(value).matches()));
    }

    private static boolean looksRandom(String value, int shortest) {
      if (value.length() < shortest || value.contains(" ") || !isAlphabetic(value)) {
        return false;
      }
      boolean mixed =
          hasDigitAndLetter(value) && (value.length() >= 24 || !TECHNICAL.matcher(value).matches());
      return (mixed && !value.matches("[a-z]++(?:[-_](?:[a-z]++|v?\\d{1,3}+)){1,12}"))
          || (value.length() >= 20 && caseChanges(value) * 3 > value.length());
    }

    /** Random letters change case about every second one, names in camel case far more rarely. */
    private static long caseChanges(String value) {
      return IntStream.range(1, value.length())
          .filter(
              i ->
                  Character.isLetter(value.charAt(i))
                      && Character.isLetter(value.charAt(i - 1))
                      && Character.isUpperCase(value.charAt(i))
                          != Character.isUpperCase(value.charAt(i - 1)))
          .count();
    }

    private static boolean hasDigitAndLetter(String value) {
      return value.chars().anyMatch(Character::isDigit)
          && value.chars().anyMatch(Character::isLetter);
    }

    /** Scripts that set no spaces between words would make a whole sentence one value. */
    private static boolean isAlphabetic(String value) {
      return value.chars().allMatch(c -> c < 0x2000);
    }
  }
}
