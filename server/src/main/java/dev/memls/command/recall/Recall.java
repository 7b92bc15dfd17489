package dev.memls.command.recall;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Log;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.search.Corpus;
import dev.memls.search.Fact;
import dev.memls.search.Search;
import dev.memls.text.PathText;
import dev.memls.verdict.Verdict;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The facts of several scopes as one body, in the scopes' order, for one request. */
public final class Recall {
  /** A scope at one moment. */
  private record Part(Engine engine, Snapshot snapshot, String name) {}

  private final Engine engine;
  private final Map<MemoryFile, Part> parts = new LinkedHashMap<>();
  private final Corpus corpus;
  private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
  private final boolean mayExpire;

  public Recall(Engine engine, List<String> scopes) {
    this.engine = engine;
    for (Engine scope :
        scopes.stream().flatMap(name -> engine.scope(name).stream()).distinct().toList()) {
      Optional<Scope> outside = scope.project().scope();
      if (Files.isDirectory(scope.project().root()) || outside.isEmpty()) {
        var part =
            new Part(
                scope,
                outside.isEmpty() ? scope.snapshot() : scope.state().beginCommand(),
                outside.map(Scope::name).orElse(Scope.PROJECT));
        part.snapshot.knowledge().stream()
            .filter(file -> outside.isEmpty() || !PathText.leavesRoot(file.path()))
            .forEach(file -> parts.put(file, part));
      } else if (outside.get().name().equals(Scope.FEDERATED)) {
        Log.warn("there is no federated folder " + scope.project().root());
      }
    }
    this.corpus = engine.corpus(List.copyOf(parts.keySet()));
    this.mayExpire = parts.values().stream().anyMatch(part -> part.snapshot.retentionDays() > 0);
  }

  private Part part(Fact fact) {
    return requireNonNull(parts.get(fact.file()));
  }

  String scope(Fact fact) {
    return part(fact).name;
  }

  /** An expired entry is only hidden here. It is {@code clean} that archives it. */
  private boolean isLive(Fact fact) {
    return !mayExpire || !fact.isExpired(part(fact).snapshot.retentionDays(), today);
  }

  /** Those in prose. Headings and code make sense only to someone who searched for them. */
  public List<Fact> facts() {
    return corpus.facts().stream().filter(fact -> fact.isProse() && isLive(fact)).toList();
  }

  Search.Ranked find(
      String text, Search.Mode mode, Predicate<Fact> eligible, int wanted, boolean wait) {
    return engine
        .search()
        .find(corpus, text, mode, fact -> eligible.test(fact) && isLive(fact), wanted, wait);
  }

  /** Dated facts first, newest first. Of the rest, later in a file is newer. */
  static List<Fact> newestFirst(List<Fact> facts) {
    Map<Boolean, List<Fact>> dated =
        facts.stream().collect(Collectors.partitioningBy(fact -> fact.updated().isPresent()));
    Stream<Fact> undated =
        dated.getOrDefault(false, List.of()).stream()
            .collect(groupingBy(Fact::file, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .flatMap(file -> file.stream().sorted(comparingInt(Fact::line).reversed()));
    return Stream.concat(
            dated.getOrDefault(true, List.of()).stream()
                .sorted(
                    comparing((Fact fact) -> fact.updated().orElseThrow())
                        .thenComparingInt(Fact::line)
                        .reversed()),
            undated)
        .toList();
  }

  /**
   * The fact for a reader who will go to its code: each citation says where that is now, and has no
   * pin.
   */
  Fact withCitationsNow(Fact fact) {
    Subject subject = part(fact).engine.againstCode(part(fact).snapshot, fact.file());
    String text = fact.text();
    for (Verdict anchor :
        fact.entries().stream().flatMap(entry -> subject.citationsOf(entry).stream()).toList()) {
      for (Verdict.Update update : anchor.update().stream().toList()) {
        text = text.replace(anchor.cited().citation().text(), update.edits().get(0).replacement());
      }
    }
    return new Fact(fact.file(), fact.entry(), fact.line(), fact.tags(), Entry.withoutPins(text));
  }

  /** Whether a fact cites or names code at or below one of these paths. */
  boolean isAbout(Fact fact, Set<String> claimed, List<String> paths) {
    Subject subject = part(fact).engine.againstCode(part(fact).snapshot, fact.file());
    return claimed.contains(fact.file().path() + ":" + fact.line())
        || fact.entries().stream()
            .flatMap(entry -> subject.citationsOf(entry).stream())
            .anyMatch(
                anchor ->
                    paths.stream()
                        .anyMatch(
                            path ->
                                anchor.restsOn(path, null)
                                    || PathText.isWithin(path, anchor.cited().path())));
  }

  public Hit hit(Fact fact) {
    Part part = part(fact);
    Subject subject = part.engine.againstCode(part.snapshot, fact.file());
    List<Verdict> verdicts =
        fact.entries().stream()
            .flatMap(
                entry ->
                    (part.engine.equals(engine)
                            ? subject.verdictsOf(entry)
                            : subject.citationsOf(entry))
                        .stream())
            .filter(verdict -> verdict.isCitation() || verdict.status().isDrift())
            .toList();
    return new Hit(
        fact.file().path(),
        part.engine.equals(engine) ? null : subject.file().path(),
        fact.line(),
        part.name,
        fact.tags(),
        fact.text(),
        verdicts.stream().map(Verdict::status).max(Comparator.naturalOrder()).orElse(null),
        verdicts.stream()
            .filter(verdict -> !verdict.isCitation() && verdict.kind().isPresent())
            .map(Verdict::text)
            .distinct()
            .toList(),
        fact.field("id").orElse(null),
        fact.field("provenance").orElse(null),
        fact.field("type").orElse(null),
        fact.updated().map(LocalDate::toString).orElse(null),
        fact.heading().orElse(null),
        fact.file().handle(fact.entry()),
        fact.isInConflict());
  }
}
