package dev.memls.command.hook;

import static java.util.Comparator.comparing;

import dev.memls.audit.Standing;
import dev.memls.audit.Suspect;
import dev.memls.claim.Doubt;
import dev.memls.command.hook.SessionLog.Note;
import dev.memls.memory.Entry;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a session leaves wrong or in doubt. Each thing puts off one stop at most. */
record AtStop(Session session, Listener listener) {
  private static final int TOKENS = 700;
  private static final int BEARING_TOKENS = 300;
  private static final int MOST_BEARING = 5;

  List<Message> messages() {
    Optional<Set<String>> changed =
        session.base().map(session.snapshot.disk().workTree()::changedSince);
    List<Lines.Line> faults =
        session.snapshot.memoryFiles().stream()
            .filter(
                file ->
                    (session.isIgnored(file) || changed.isEmpty())
                        ? session.isNewerThanStart(file.path())
                        : changed.get().contains(file.path()))
            .flatMap(
                file ->
                    FindingLines.of(
                        session, listener, file, finding -> finding.verdict().isEmpty()))
            .toList();
    if (changed.filter(Set::isEmpty).isPresent()) {
      return List.of(new Lines("", faults, TOKENS, Note.STOPPED));
    }
    Stream<Lines.Line> drift =
        session
            .drift(verdict -> true)
            .sorted(
                comparing((Drifted one) -> listener.knows(one.key())).thenComparing(Drifted::doubt))
            .map(
                one ->
                    one.line(listener.knows(one.key()) ? "Still in doubt" : "In doubt", listener));
    return List.of(
        new Lines(
            "Before you finish: this session left the project's memory out of date.",
            Stream.concat(faults.stream(), drift).toList(),
            TOKENS,
            Note.STOPPED),
        new Lines("", bearing(), BEARING_TOKENS, Note.STOPPED));
  }

  private List<Lines.Line> bearing() {
    return session
        .suspects()
        .filter(
            suspect ->
                !session.log.has(Note.OLDER, Session.key(suspect))
                    && suspect.standing().doubts().stream()
                        .noneMatch(
                            one -> one.doubt().filter(doubt -> doubt != Doubt.LOW).isPresent()))
        .limit(MOST_BEARING)
        .map(this::line)
        .toList();
  }

  private Lines.Line line(Suspect suspect) {
    Standing passage = suspect.standing();
    String text =
        "%s:%s: %s (%s)"
            .formatted(
                listener.place(passage.file().path()),
                passage.file().line(passage.entry().span()),
                Words.shorten(Entry.withoutPins(passage.entry().safeText()), Lines.FACT_CHARS / 2),
                Words.shorten(suspect.reasons().get(0), Lines.FACT_CHARS / 2));
    return new Lines.Line(
        "May be out of date",
        text,
        Session.key(suspect),
        List.of(),
        "If your change made one of these false or incomplete, correct it in its file. Otherwise do nothing.");
  }
}
