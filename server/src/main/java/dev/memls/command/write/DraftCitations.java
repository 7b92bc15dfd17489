package dev.memls.command.write;

import dev.memls.change.Change;
import dev.memls.code.CitedText;
import dev.memls.code.CodePlace;
import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.memory.Citation;
import dev.memls.memory.CitationParser;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns what a user gives as evidence into pinned citations. */
final class DraftCitations {
  private DraftCitations() {}

  /**
   * The draft with this evidence. A citation that the text holds already is pinned there, and not
   * listed again.
   */
  static Draft cite(Engine engine, Change change, Draft draft, List<String> given) {
    var listed = new ArrayList<String>();
    String text = draft.text();
    for (String each : given.stream().filter(citation -> !citation.isBlank()).distinct().toList()) {
      Snapshot code = engine.code().equals(engine) ? change.base() : engine.code().snapshot();
      String written = fromRoot(code, each.strip().replaceAll("^`|`$", ""));
      String pinned = pin(engine.code(), change, code, written);
      Matcher inline =
          Pattern.compile("`" + Pattern.quote(written) + "(?:@[0-9a-f]{8})?`").matcher(text);
      if (inline.find()) {
        text = inline.replaceAll(Matcher.quoteReplacement("`" + pinned + "`"));
      } else {
        listed.add(pinned);
      }
    }
    return draft.withText(text).withEvidence(listed);
  }

  /**
   * The draft with the evidence of the entry whose text it replaces. Old pins stay: new words are
   * no review.
   */
  static Draft carry(Engine engine, Change change, LocatedEntry old, Draft draft) {
    Subject subject = engine.againstCode(change.now(), old.file());
    Stream<String> inline =
        old.entries().stream()
            .flatMap(entry -> subject.citationsOf(entry).stream())
            .map(verdict -> verdict.cited().citation())
            .filter(citation -> !citation.isWhole())
            .map(
                citation ->
                    citation.form() == Citation.Form.LINK
                        ? citation.subject() + (citation.pin() == null ? "" : "@" + citation.pin())
                        : citation.text());
    Draft given = Draft.parse(draft.tags(), draft.text(), draft.fields());
    String text = given.text();
    var listed = new LinkedHashSet<>(given.evidence());
    for (String citation : Stream.concat(inline, draft.evidence().stream()).toList()) {
      String unpinned = CitationParser.withoutPin(citation);
      text = text.replace("`" + unpinned + "`", "`" + citation + "`");
      if (!text.contains(citation) && !given.fact().contains(unpinned + "@")) {
        listed.remove(unpinned);
        listed.add(citation);
      }
    }
    return given.withText(text).withEvidence(List.copyOf(listed));
  }

  /**
   * Pins those citations of a new entry that history takes for a retired entry's, and so would
   * judge against the code of that one's day.
   */
  static LocatedEntry pinInherited(Engine engine, Change change, LocatedEntry added) {
    Subject subject = engine.againstCode(change.base(), added.file());
    var pins = new ArrayList<Edit>();
    for (Verdict anchor :
        added.entries().stream().flatMap(entry -> subject.citationsOf(entry).stream()).toList()) {
      Citation citation = anchor.cited().citation();
      if (citation.pin() == null && !citation.isWhole() && anchor.status().isDrift()) {
        subject
            .code()
            .source(citation.form() == Citation.Form.SYMBOL ? anchor.path() : anchor.cited().path())
            .flatMap(source -> CitedText.only(source, citation.target()))
            .ifPresent(
                text -> {
                  pins.add(citation.pinned(text.pin()));
                  change.afterLanding(() -> subject.judge().keep(subject.snapshot(), text));
                });
      }
    }
    if (pins.isEmpty()) {
      return added;
    }
    change.edit(added.file().path(), pins);
    return added.in(change);
  }

  private static String fromRoot(Snapshot snapshot, String citation) {
    Matcher end = PathText.PATH_END.matcher(citation);
    String written = citation;
    while (end.find()) {
      String path = citation.substring(0, end.start());
      Optional<String> found =
          snapshot.disk().locate(path).filter(Files::exists).map(snapshot.project()::pathOf);
      if (found.isPresent()) {
        boolean foreign = path.contains("\\") || PathText.leavesRoot(path);
        written = (foreign ? found.get() : path) + citation.substring(end.start());
        break;
      }
    }
    return snapshot.disk().isFolder(written) && !written.endsWith("/") ? written + "/" : written;
  }

  private static String pin(Engine engine, Change change, Snapshot snapshot, String written) {
    Verdict anchor = judge(engine, snapshot, written);
    CodePlace now = anchor.now().orElseThrow();
    change.afterLanding(() -> engine.judge().keep(snapshot, now.excerpt()));
    return anchor.cited().citation().pinned(now.pin().orElse(null)).replacement();
  }

  /** The code that a user gives as evidence. It fails unless that is there. */
  static CodePlace resolve(Engine engine, Snapshot snapshot, String given) {
    String written = fromRoot(snapshot, given.strip().replaceAll("^`|`$", ""));
    return PathText.join("", written).isEmpty() && !given.isBlank()
        ? CodePlace.whole("")
        : judge(engine, snapshot, written).now().orElseThrow();
  }

  /** Judges the citation as the store would, in an entry that is in no file. */
  private static Verdict judge(Engine engine, Snapshot snapshot, String written) {
    String prefix = CitationParser.parse(written, 0, Citation.Form.CODE).isPresent() ? "" : "file:";
    MemoryFile file = MemoryFile.probe("- [kind:test] `" + prefix + Words.oneLine(written) + "`");
    Verdict anchor =
        engine.judge().in(snapshot).citations(file).stream()
            .filter(found -> found.cited().citation().text().equals(prefix + written))
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.refused(
                        "The evidence "
                            + written
                            + " names no file of this project. Write it as PATH, PATH:LINES or PATH#NAME."));
    if (anchor.status().isDrift() || anchor.now().isEmpty()) {
      throw Failure.refused(
          "The evidence "
              + written
              + " cannot be pinned. "
              + (anchor.note().isEmpty() ? "It is " + anchor.status() + "." : anchor.note()));
    }
    return anchor;
  }
}
