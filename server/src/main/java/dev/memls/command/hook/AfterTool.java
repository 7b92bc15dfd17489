package dev.memls.command.hook;

import static java.util.stream.Collectors.toSet;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.hook.HookEvent;
import dev.memls.lint.Finding;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a model should hear of the files that it has just read or changed. */
record AfterTool(Session session, Listener listener, Host host, HookEvent event) {
  private static final int TOKENS = 250;

  Message message(List<Moment> moments) {
    var urgent = new ArrayList<Lines.Line>();
    var known = new ArrayList<Lines.Line>();
    for (Moment moment : moments) {
      String path = moment.path();
      List<Related.Fact> facts =
          new Related(
                  session.engine,
                  session.snapshot,
                  session.log.all(Note.MEMORY),
                  path,
                  event.input())
              .facts();
      if (moment.kind() == Moment.Kind.EDIT) {
        memoryAt(path)
            .ifPresent(
                file ->
                    FindingLines.of(
                            session, listener, file, finding -> isInWhatItWrote(file, finding))
                        .forEach(urgent::add));
        facts.stream()
            .flatMap(
                fact ->
                    session.drift(
                        fact.subject(), verdict -> Session.restsOrRestedOn(verdict, path)))
            .forEach(drift -> urgent.add(drift.line("Your edit put in doubt", listener)));
      }
      known.addAll(about(path, facts));
    }
    urgent.addAll(known);
    return new Lines("", urgent, TOKENS, Note.TOLD);
  }

  private Optional<MemoryFile> memoryAt(String path) {
    Optional<MemoryFile> file =
        PathText.isMarkdown(path)
            ? session.snapshot.memory(path)
            : session.snapshot.recognised(path);
    file.filter(found -> !PathText.leavesRoot(path))
        .ifPresent(found -> session.log.add(Note.MEMORY, path));
    return file;
  }

  /**
   * Drift counts only on a line that the model wrote. Where git cannot tell, the tool's input does.
   */
  private boolean isInWhatItWrote(MemoryFile file, Finding finding) {
    return finding.verdict().isEmpty()
        || session
            .wrote(file, finding.span())
            .orElseGet(() -> event.input().contains(finding.span().in(file.text().content())));
  }

  /** One agent's file is often a copy of another's, so the same words are told only once. */
  private List<Lines.Line> about(String path, List<Related.Fact> related) {
    List<Related.Fact> facts =
        related.stream()
            .filter(fact -> fact.isAboutTheFileNow() && !listener.knows(fact.handle()))
            .toList();
    var loaded = new LoadedMemory(session, listener);
    if (event.kind() == HookEvent.Kind.READ
        && facts.stream()
            .anyMatch(
                fact ->
                    !loaded.has(fact.file(), fact.entry())
                        && Hosts.ownerOf(fact.file().path()).isPresent())) {
      loaded.addFor(session, host, path);
    }
    Set<String> had =
        facts.stream()
            .filter(fact -> loaded.has(fact.file(), fact.entry()) && !fact.isDoubted())
            .map(Related.Fact::words)
            .collect(toSet());
    return facts.stream()
        .filter(fact -> !had.contains(fact.words()))
        .map(
            fact ->
                new Lines.Line(
                    "About " + listener.place(path),
                    fact.describe(),
                    "words-" + Integer.toHexString(fact.words().hashCode()),
                    List.of(fact.handle()),
                    ""))
        .toList();
  }
}
