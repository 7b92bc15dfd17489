package dev.memls.lint;

import dev.memls.project.Severity;
import dev.memls.text.Span;
import dev.memls.verdict.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A fault at one place in a file, with all that is needed to show it, mend it and tell what caused
 * it.
 *
 * @param fixer works out the fixes, which few findings are ever asked for
 */
public record Finding(
    Rule rule,
    Severity severity,
    Span span,
    String message,
    Fixer fixer,
    List<Remedy> remedies,
    List<RelatedPlace> related,
    List<Dependency> dependencies) {

  /** The ways to mend a finding that stands at {@code span}, best first. */
  public interface Fixer {
    List<Fix> fixes(Subject subject, Span span);
  }

  Finding(Rule rule, Span span, String message, Fixer fixer) {
    this(rule, rule.severity(), span, message, fixer, List.of(), List.of(), List.of());
  }

  public Finding at(Span other) {
    return new Finding(rule, severity, other, message, fixer, remedies, related, dependencies);
  }

  public Finding as(Severity other) {
    return new Finding(rule, other, span, message, fixer, remedies, related, dependencies);
  }

  Finding saying(String other) {
    return new Finding(rule, severity, span, other, fixer, remedies, related, dependencies);
  }

  public Finding settledBy(List<Remedy> commands) {
    return new Finding(rule, severity, span, message, fixer, commands, related, dependencies);
  }

  public Finding relatedTo(List<RelatedPlace> places) {
    return new Finding(rule, severity, span, message, fixer, remedies, places, dependencies);
  }

  public Finding dependingOn(List<? extends Dependency> causes) {
    return new Finding(
        rule, severity, span, message, fixer, remedies, related, List.copyOf(causes));
  }

  /** A file or folder, or several. */
  public Finding dependingOnPaths(Collection<String> paths) {
    return dependingOn(paths.stream().distinct().map(Dependency.OnPath::new).toList());
  }

  /** The members that a list lacks. */
  public List<String> missing() {
    return verdict().map(Verdict::missing).orElse(List.of());
  }

  /** The one that it reports, if it is about the code. */
  public Optional<Verdict> verdict() {
    return dependencies.stream()
        .flatMap(
            cause ->
                cause instanceof Dependency.OnVerdict on ? Stream.of(on.verdict()) : Stream.empty())
        .findFirst();
  }

  /** The message without how to dismiss it, for text that is in no file yet. */
  public String complaint() {
    int advice = message.indexOf(IgnoreFix.ADVICE);
    return advice < 0 ? message : message.substring(0, advice);
  }

  /** The ways to mend it, best first. */
  public List<Fix> fixes(Subject subject) {
    return fixer.fixes(subject, span).stream()
        .map(
            fix ->
                new Fix(
                    subject.withoutSecrets(span, fix.title()),
                    fix.edits(),
                    fix.safe(),
                    fix.newPath()))
        .toList();
  }

  /** The comment that silences it, where one can stand. */
  public Optional<Fix> ignoring(Subject subject) {
    return IgnoreFix.of(subject, this);
  }
}
