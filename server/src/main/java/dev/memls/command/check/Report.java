package dev.memls.command.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.audit.Standing;
import dev.memls.audit.Suspect;
import dev.memls.command.Result;
import dev.memls.command.Written;
import dev.memls.lint.Finding;
import dev.memls.lint.RelatedPlace;
import dev.memls.lint.Remedy;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Severity;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} found.
 *
 * @param mentions with {@code --since}, the entries that merely name a touched file
 * @param fixed with {@code --fix}, how many findings were mended
 * @param checked how many memory files there were
 * @param claims without {@code --since}, how many citations and claims were judged
 * @param unverified without {@code --since}, how many of the {@code passages} nobody has vouched
 *     for
 * @param failing the rules that make it fail
 */
public record Report(
    List<Diagnostic> diagnostics,
    List<Unchecked> unchecked,
    @Nullable List<Mention> mentions,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Note> notes,
    @Nullable Integer fixed,
    int checked,
    @Nullable Integer claims,
    @Nullable Integer passages,
    @Nullable Integer unverified,
    @JsonIgnore Set<String> failing,
    @JsonIgnore List<String> remarks)
    implements Result {
  static final String UNCHECKED = "what could not be checked";

  @Override
  public boolean failed() {
    return !failing.isEmpty();
  }

  /**
   * A finding. Lines and columns count from 1, and {@code endColumn} is exclusive.
   *
   * @param excerpt its source line, secrets masked, above a line of carets
   */
  public record Diagnostic(
      String file,
      int line,
      int column,
      int endLine,
      int endColumn,
      String rule,
      Severity severity,
      String message,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RelatedPlace> related,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> missing,
      @Nullable String handle,
      @JsonIgnore Supplier<String> excerpt,
      @JsonIgnore @Nullable Cause cause,
      @JsonIgnore boolean needsReview) {
    static Diagnostic of(MemoryFile file, Finding finding, @Nullable RelatedPlace change) {
      Optional<Entry> entry =
          file.passageAt(finding.span().start())
              .filter(passage -> file.format().isJudged())
              .map(passage -> passage.partAt(finding.span().start()));
      Text text = file.text();
      Span span = finding.span();
      return new Diagnostic(
          file.path(),
          file.line(span),
          text.columnOf(span.start()) + 1,
          text.lineOf(span.end()) + 1,
          text.columnOf(span.end()) + 1,
          finding.rule().id(),
          finding.severity(),
          finding.message(),
          finding.related(),
          finding.missing(),
          entry.map(file::handle).orElse(null),
          () -> Underline.of(file, span, finding.remedies().contains(Remedy.REVIEW)),
          change == null
              ? null
              : new Cause(
                  change.path(),
                  change.startLine(),
                  Words.shorten(entry.map(Entry::safeText).orElse(""), Cause.FACT_CHARS)),
          finding.remedies().contains(Remedy.REVIEW));
    }

    /** The message for the changed code, where the reader does not see the memory file. */
    public String messageAt(Cause change, String memoryFile) {
      return "%s:%s says: %s\n%s".formatted(memoryFile, line, change.fact, message);
    }

    private String describe(UnaryOperator<String> place) {
      String position = place.apply(file) + ":" + line + ":" + column;
      return "%s: %s %s: %s\n%s\n"
          .formatted(
              position,
              severity,
              rule,
              message,
              excerpt
                  .get()
                  .replaceFirst("\\^\n", handle == null ? "$0" : "^ entry " + handle + "\n"));
    }

    private Diagnostic placed(UnaryOperator<String> place) {
      List<RelatedPlace> others =
          related.stream()
              .map(
                  other ->
                      new RelatedPlace(place.apply(other.path()), other.startLine(), other.note()))
              .toList();
      return new Diagnostic(
          place.apply(file),
          line,
          column,
          endLine,
          endColumn,
          rule,
          severity,
          message,
          others,
          missing,
          handle,
          excerpt,
          cause == null ? null : new Cause(place.apply(cause.path), cause.line, cause.fact),
          needsReview);
    }
  }

  /** The line of a branch that brought a finding about, and the fact that rests on it. */
  public record Cause(String path, int line, String fact) {
    private static final int FACT_CHARS = 400;
  }

  /** An entry that is worth a look, and the touched {@code path} that it names. */
  public record Mention(String file, int line, String path, String text) {
    static Mention of(Verdict anchor) {
      MemoryFile file = anchor.file();
      return new Mention(
          file.path(), file.line(anchor.span()), anchor.cited().path(), anchor.entry().safeText());
    }

    private String describe(UnaryOperator<String> place) {
      return "  %s:%s: %s\n"
          .formatted(place.apply(file), line, Words.shorten(text, Underline.WIDTH));
    }

    private Mention in(String other) {
      return new Mention(other, line, path, text);
    }
  }

  /** A passage that a change probably bears on. */
  public record Note(String file, int line, String text, String why) {
    static Note of(Suspect suspect) {
      Standing passage = suspect.standing();
      return new Note(
          passage.file().path(),
          passage.file().line(passage.entry().span()),
          passage.entry().safeText(),
          Secrets.mask(String.join(" ", suspect.reasons())));
    }

    /** Without its place. */
    public String message() {
      return "This change may bear on \"%s\" %s"
          .formatted(Words.shorten(text, Underline.WIDTH), why);
    }
  }

  /** This report and another project's as one. {@code place} names the other's files from here. */
  public Report and(Report other, UnaryOperator<String> place) {
    Stream<Diagnostic> found = other.diagnostics.stream().map(one -> one.placed(place));
    Stream<Mention> mentioned =
        Stream.ofNullable(other.mentions)
            .flatMap(List::stream)
            .map(one -> one.in(place.apply(one.file)));
    return new Report(
        Stream.concat(diagnostics.stream(), found).toList(),
        Stream.concat(unchecked.stream(), other.unchecked.stream().map(gap -> gap.placed(place)))
            .toList(),
        mentions == null && other.mentions == null
            ? null
            : Stream.concat(Stream.ofNullable(mentions).flatMap(List::stream), mentioned).toList(),
        Stream.concat(
                notes.stream(),
                other.notes.stream()
                    .map(note -> new Note(place.apply(note.file), note.line, note.text, note.why)))
            .toList(),
        sum(fixed, other.fixed),
        checked + other.checked,
        sum(claims, other.claims),
        sum(passages, other.passages),
        sum(unverified, other.unverified),
        Stream.concat(failing.stream(), other.failing.stream()).collect(toCollection(TreeSet::new)),
        Stream.concat(remarks.stream(), other.remarks.stream()).distinct().toList());
  }

  private static @Nullable Integer sum(@Nullable Integer one, @Nullable Integer other) {
    return one == null ? other : Integer.valueOf(one + requireNonNullElse(other, 0));
  }

  @Override
  public String text(UnaryOperator<String> place) {
    var out = new StringBuilder();
    diagnostics.forEach(found -> out.append(found.describe(place)));
    if (mentions != null && !mentions.isEmpty()) {
      out.append("Worth a look, since they mention a touched file:\n");
      mentions.forEach(mention -> out.append(mention.describe(place)));
      out.append('\n');
    }
    notes.forEach(
        note ->
            out.append(
                "%s:%s: note: %s\n".formatted(place.apply(note.file), note.line, note.message())));
    unchecked.forEach(gap -> out.append(gap.placed(place).describe()).append('\n'));
    String toAudit =
        unverified == null || unverified == 0
            ? ""
            : "\nOf %s, %s unverified. \"memls audit\" says where to start."
                .formatted(
                    Words.count(requireNonNull(passages), "passage"),
                    unverified + (unverified == 1 ? " is" : " are"));
    return out + summary() + nextStep() + toAudit;
  }

  private String nextStep() {
    String reviews =
        diagnostics.stream().anyMatch(Diagnostic::needsReview)
            ? " \"memls review\" shows each fact in doubt with its diff."
            : "";
    return failing.isEmpty()
        ? ""
        : "\nThe check fails on "
            + String.join(", ", failing)
            + "."
            + (failing.equals(Set.of(UNCHECKED))
                ? ""
                : reviews.isEmpty()
                    ? " Mend the lines above; \"memls check --fix\" makes the safe fixes."
                    : reviews);
  }

  /** The report in what {@code check} returns, with or without {@code --fix}. */
  public static Report in(Result result) {
    return (Report) (result instanceof Written<?> written ? written.result() : result);
  }

  private String summary() {
    if (checked == 0 && diagnostics.isEmpty()) {
      return "No memory files here. \"memls init\" creates a store.";
    }
    String counts =
        Stream.of(Severity.ERROR, Severity.WARNING, Severity.INFO)
            .map(
                severity ->
                    Words.count(
                        diagnostics.stream().filter(found -> found.severity == severity).count(),
                        severity.toString()))
            .filter(count -> !count.startsWith("0 "))
            .collect(joining(", "));
    int left = unchecked.stream().mapToInt(gap -> gap.texts().size()).sum();
    return "%s%s. Checked %s%s%s."
        .formatted(
            fixed == null ? "" : "Fixed " + fixed + ". ",
            counts.isEmpty() ? "No problems" + (left == 0 ? "" : " found") : counts,
            claims == null ? "what was touched in " : Words.count(claims, "claim") + " in ",
            Words.count(checked, "file"),
            left == 0 ? "" : "; " + left + " could not be checked");
  }
}
