package dev.memls.mention;

import dev.memls.claim.Claim;
import dev.memls.claim.PackageClaim;
import dev.memls.claim.ProductClaim;
import dev.memls.claim.VersionClaim;
import dev.memls.code.CodeFiles;
import dev.memls.memory.Entry;
import dev.memls.text.ProsePattern;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds packages, and versions of packages and toolchains. */
final class DependencyMentions {
  private static final String WORD = "[@.]?[A-Za-z][\\w#]*+(?:[./-][A-Za-z\\d][\\w]*+)*+";
  private static final ProsePattern VERSION =
      new ProsePattern(
          "(?<![\\w./@-])(?:("
              + WORD
              + ") )?("
              + WORD
              + ")[`*]{0,3}(?:@|:?\\**+ ++(?:\\| ++|\\(|version:? )?[`*]*+|(?=[>=~^]=))"
              + "((?:(?:[>=~]=|~>) ?|[~^v])?\\d{1,4}+(?:\\.(?:\\d++|x))*+\\+?)(?![\\w%/–-]|[,.:]\\d)");

  /** "Since Go 1.22" tells of the language's history, and not of this project. */
  private static final Pattern HISTORY =
      Pattern.compile("(?i)\\b(?:since|from|in|before|until|after|of|than)\\W{1,4}$|(?i:\\bpre-)$");

  private static final Pattern HISTORY_AFTER =
      Pattern.compile(
          "[`*]*+ (?:introduced|added|removed|dropped|deprecated|changed|brought|(?:\\w++ )?defaults)\\b");
  private static final Pattern OR_LATER =
      Pattern.compile("[`*]*+ (?:or|and) (?:later|newer|higher|above|up)\\b");

  /** "Use Java 17+ features" is advice on style, which a later version leaves good. */
  private static final Pattern FEATURES =
      Pattern.compile("[`*]*+ (?:language )?(?:features|syntax|idioms|APIs)\\b");

  /** "The next 14 jobs" is English, and no version of Next. */
  private static final Pattern ENGLISH = Pattern.compile("[Tt]he [a-z]++ \\d++");

  private static final Pattern PACKAGE =
      Pattern.compile("(?:@[a-z][\\w.-]*+/)?[A-Za-z][\\w-]*+(?:[./:][A-Za-z][\\w-]*+)*+");
  private static final Pattern ABOUT_PACKAGES =
      Pattern.compile(
          "(?i)\\bstack\\b|dependenc|librar(?:y|ies)|technolog|\\bcrates\\b|\\bgems\\b|依赖|技术栈|技術スタック");

  /** The first word of an item, or the word after its label or a comma. */
  private static final Pattern LISTED =
      Pattern.compile(
          "(?:^|[:|,+]\\**+ )\\**+(" + WORD + ")\\**+(?=$|[,:]| [-–—(|+\\d]| v\\d| for | with )");

  private DependencyMentions() {}

  static Stream<Mention> in(Passage passage) {
    String text = passage.text();
    var found = new ArrayList<Mention>();
    VERSION
        .in(text)
        .forEach(
            match -> {
              if (isStated(text, match)) {
                String name = match.group(2);
                String version = match.group(3) + (follows(OR_LATER, text, match) ? "+" : "");
                Stream<String> names =
                    match.group(1) == null
                        ? Stream.of(name)
                        : Stream.of(match.group(1) + " " + name, name);
                found.add(new Mention(passage.span(match, 2), new ProductClaim(name, true)));
                found.add(
                    new Mention(
                        passage.span(match, 3),
                        names
                            .<Claim>map(words -> new VersionClaim(passage.folder(), words, version))
                            .toList()));
              }
            });
    boolean listed = isAboutPackages(passage);
    for (Span code : passage.entry().codeSpans()) {
      String name = passage.entry().source(code);
      if (!isSourceFile(name) && PACKAGE.matcher(name).matches()) {
        found.add(new Mention(code, new PackageClaim(name, listed)));
      }
    }
    if (listed && passage.entry().isFact()) {
      LISTED
          .matcher(text)
          .results()
          .filter(name -> !passage.isCode(passage.span(name, 1)))
          .forEach(
              name ->
                  found.add(
                      new Mention(passage.span(name, 1), new PackageClaim(name.group(1), true))));
    }
    return found.stream();
  }

  /** {@code src/chart.js} is one. {@code chart.js} and {@code @acme/chart.js} may be packages. */
  private static boolean isSourceFile(String name) {
    int slash = name.indexOf('/');
    return slash > 0
        && !name.startsWith("@")
        && name.lastIndexOf('.', slash) < 0
        && CodeFiles.isSource(name);
  }

  private static boolean isStated(String text, MatchResult version) {
    return !tellsOfHistory(text, version.start(2), version.end())
        && !(version.group(3).endsWith("+") && follows(FEATURES, text, version))
        && !ENGLISH.matcher(version.group()).matches();
  }

  /** Whether the words from {@code start} to {@code end} date something. */
  static boolean tellsOfHistory(String text, int start, int end) {
    return HISTORY.matcher(text).region(Math.max(0, start - 12), start).find()
        || HISTORY_AFTER.matcher(text).region(end, text.length()).lookingAt();
  }

  private static boolean follows(Pattern words, String text, MatchResult version) {
    return words.matcher(text).region(version.end(), text.length()).lookingAt();
  }

  /** The title of the whole file does not count. */
  private static boolean isAboutPackages(Passage passage) {
    return passage.context().stream()
        .filter(
            above ->
                above.shape() != Entry.Shape.HEADING
                    || above.depth() > 1
                    || passage.context().size() == 1)
        .anyMatch(above -> ABOUT_PACKAGES.matcher(above.text()).find());
  }
}
