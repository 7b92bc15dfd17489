package dev.memls.verdict;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Pin;
import dev.memls.code.Source;
import dev.memls.code.compare.Constants;
import dev.memls.code.compare.Indentation;
import dev.memls.memory.Target;
import dev.memls.memory.ledger.Evidence;
import dev.memls.memory.ledger.Ledger;
import dev.memls.text.Sha256;
import java.util.List;
import java.util.Optional;

/** Makes evidence of the code as it is now. */
public final class Pinning {
  /** Of a larger folder only a hash is kept. */
  private static final int MOST_ENTRIES = 100;

  private Pinning() {}

  /** Lines, a declaration, or a whole file or folder. */
  public static Evidence of(CurrentCode code, CodePlace place) {
    if (place.excerpt() != null) {
      String target =
          place.target() instanceof Target.Name name
              ? "#" + name.name()
              : ":" + place.excerpt().hull();
      return of(place.path() + target, place.excerpt());
    }
    if (code.disk().isFolder(place.path())) {
      List<String> entries = entriesOf(code, place.path());
      return new Evidence(
          (place.path().isEmpty() ? "." : place.path()) + "/",
          Pin.of(entries),
          entries.size() > MOST_ENTRIES ? List.of() : entries,
          null,
          null);
    }
    return new Evidence(
        place.path(),
        code.source(place.path()).map(Pinning::pinOf).orElse(null),
        List.of(),
        null,
        null);
  }

  static Evidence of(String cites, Excerpt text) {
    return new Evidence(
        cites,
        text.pin(),
        List.of(),
        Constants.usedBy(text).isEmpty() ? null : Constants.fingerprint(text).substring(0, 8),
        Indentation.matters(text)
            ? Sha256.of(String.valueOf(Indentation.levels(text))).substring(0, 8)
            : null);
  }

  static String pinOf(Source file) {
    return Pin.of(file.bare());
  }

  /** Empty for a file without lines. */
  public static Optional<Excerpt> allOf(Source file) {
    return file.excerpt(new Target.Lines(1, file.lineCount()));
  }

  static List<String> entriesOf(CodeVersion code, String folder) {
    return code.entriesOf(folder).stream()
        .filter(name -> !name.equals(Ledger.FILE))
        .sorted()
        .toList();
  }
}
