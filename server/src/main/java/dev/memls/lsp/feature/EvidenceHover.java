package dev.memls.lsp.feature;

import static java.util.stream.Collectors.joining;

import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.Excerpt;
import dev.memls.lint.Subject;
import dev.memls.memory.Target;
import dev.memls.secret.Secrets;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The hover on a citation or a claim. Text from files stands only in code or escaped, so it can
 * become no link or command.
 */
final class EvidenceHover {
  private static final int MOST_LINES = 40;
  private static final int FILE_LINES = 12;
  private static final int LINE_CHARS = 200;
  private static final int MOST_NAMES = 12;

  /** Where an editor's name for a language is not the file's extension. */
  private static final Map<String, String> LANGUAGES =
      Map.ofEntries(
          Map.entry("py", "python"),
          Map.entry("ts", "typescript"),
          Map.entry("tsx", "typescriptreact"),
          Map.entry("js", "javascript"),
          Map.entry("mjs", "javascript"),
          Map.entry("cjs", "javascript"),
          Map.entry("jsx", "javascriptreact"),
          Map.entry("rs", "rust"),
          Map.entry("rb", "ruby"),
          Map.entry("cs", "csharp"),
          Map.entry("h", "c"),
          Map.entry("cc", "cpp"),
          Map.entry("hpp", "cpp"),
          Map.entry("kt", "kotlin"),
          Map.entry("md", "markdown"),
          Map.entry("yml", "yaml"));

  private EvidenceHover() {}

  static String of(Subject subject, Verdict verdict) {
    var parts = new ArrayList<String>();
    String link =
        verdict.isReformatted()
            ? ", only reformatted · "
            : verdict.isCitation() && verdict.status() == Status.MOVED ? " to " : " · ";
    parts.add(
        "**"
            + status(subject, verdict)
            + "**"
            + verdict.now().map(now -> link + Markdown.code(now.describe())).orElse(""));
    parts.add(Markdown.escape(Secrets.mask(verdict.note()).replace("`", "")));
    parts.add(explanation(verdict));
    parts.add(
        verdict.candidates().stream()
            .filter(place -> !verdict.now().equals(Optional.of(place)))
            .limit(MOST_NAMES)
            .map(
                place ->
                    (verdict.now().isPresent() ? "- also " : "- ")
                        + Markdown.code(place.describe()))
            .collect(joining("\n")));
    if (verdict.mayShow()) {
      verdict
          .diff()
          .filter(diff -> verdict.candidates().isEmpty())
          .ifPresent(
              diff ->
                  parts.add(
                      block("diff", diff.lines().toList(), MOST_LINES)
                          + (verdict.now().isPresent() ? "\n\n**Now:**" : "")));
      verdict.now().ifPresent(now -> parts.add(code(subject, now)));
    } else if (verdict.now().isPresent()) {
      parts.add("Git ignores this file, so it is not shown.");
    }
    return parts.stream().filter(part -> !part.isEmpty()).collect(joining("\n\n"));
  }

  private static String status(Subject subject, Verdict verdict) {
    if (verdict.isCitation()) {
      long commits =
          verdict.onlyExists()
              ? subject.judge().commitsSinceWritten(subject.snapshot(), verdict).orElse(0L)
              : 0;
      return (verdict.onlyExists() ? "exists" : verdict.status())
          + (commits == 0 ? "" : "; " + Words.count(commits, "commit") + " since this was written");
    }
    if (verdict.evidence().isPresent() && verdict.whyUnchecked().isEmpty()) {
      return verdict.status().needsReview() ? "reopened" : "verified";
    }
    return switch (verdict.status()) {
      case CURRENT -> "holds";
      case UNVERIFIED ->
          verdict.whyUnchecked().isPresent()
              ? "unchecked"
              : verdict.excuse().isPresent() ? "stale, excused" : "stale, confirmed";
      default -> "stale";
    };
  }

  private static String explanation(Verdict anchor) {
    String search =
        anchor.now().filter(CodePlace::isApproximate).isPresent()
            ? "Found by word search, since there is no parser for this file here. "
            : "";
    if (anchor.status().needsReview() && anchor.hasBaseline()) {
      // The finding names the commits, and an editor shows it in the same hover.
      String commit = "Doubt is " + anchor.doubt().orElseThrow() + ". ";
      return search
          + commit
          + (anchor.changes().isEmpty() && anchor.mayShow()
              ? "The old text is neither in git nor in the cache, so there is no diff."
              : "");
    }
    if (anchor.status() == Status.UNVERIFIED && anchor.canPin()) {
      return search
          + "There is no "
          + (anchor.hasBaseline() ? "sure " : "")
          + "baseline to compare with. Pin it to be told of changes.";
    }
    return search
        + (anchor.canPin() && anchor.file().isTagged(anchor.entry())
            ? "It has no pin, so a squash or a rebase can hide a change. Pin it."
            : "");
  }

  private static String code(Subject subject, CodePlace now) {
    String extension = PathText.extension(now.path());
    String language = LANGUAGES.getOrDefault(extension, extension.replaceAll("[^a-z0-9]", ""));
    boolean isFolder = now.excerpt() == null && subject.snapshot().disk().isFolder(now.path());
    return block(
        isFolder ? "text" : language,
        lines(subject, now),
        now.excerpt() == null ? FILE_LINES : MOST_LINES);
  }

  /** Its text with secrets masked, or the files of a folder. */
  static List<String> lines(Subject subject, CodePlace now) {
    if (now.excerpt() != null) {
      return now.excerpt().shown();
    }
    if (subject.snapshot().disk().isFolder(now.path())) {
      return subject.snapshot().disk().workTree().below(now.path()).stream()
          .map(path -> PathText.relative(now.path(), path))
          .toList();
    }
    return subject
        .code()
        .source(now.path())
        .flatMap(source -> source.excerpt(new Target.Lines(1, source.lineCount())))
        .map(Excerpt::shown)
        .orElse(List.of());
  }

  private static String block(String language, List<String> lines, int most) {
    String code =
        lines.stream()
            .limit(most)
            .map(line -> Words.shorten(line, LINE_CHARS))
            .collect(joining("\n"));
    return lines.isEmpty()
        ? ""
        : Markdown.fenced(language, language.equals("diff") ? code : code.stripIndent())
            + (lines.size() > most
                ? "\n\nand " + Words.count(lines.size() - most, "more line")
                : "");
  }
}
