package dev.memls.claim.citation;

import static java.util.Objects.requireNonNullElse;

import dev.memls.code.CitedText;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Source;
import dev.memls.code.compare.Constants;
import dev.memls.git.History;
import dev.memls.memo.Cache;
import dev.memls.memory.Target;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recovers the text that a pin was made from. */
public final class PinnedBaselines {
  /**
   * Versions of a file searched at every line, in case the pin was made above uncommitted edits.
   */
  private static final int VERSIONS_SCANNED = 4;

  /** Versions of a file in which the cited place is tried. */
  private static final int VERSIONS_TRIED = 400;

  private static final int TARGETS_AT_ONCE = 100;

  private record Pinned(String path, Target target, String pin) {}

  /** What one history has told of pins. */
  private static final class FromHistory {
    final Cache<Pinned, Baseline> recovered = new Cache<>();

    /** The pins that each target has in each blob. A file's versions may be too many to keep. */
    final Map<String, Map<Target, List<String>>> pinsByBlob = new ConcurrentHashMap<>();

    static FromHistory of(CurrentCode code) {
      return code.disk()
          .repo()
          .map(repo -> repo.derived().get(FromHistory.class, FromHistory::new))
          .orElseGet(FromHistory::new);
    }
  }

  private final PinCache cache;

  public PinnedBaselines(PinCache cache) {
    this.cache = cache;
  }

  /** {@code alongside} are other targets in this file, for which the same versions will be read. */
  public Baseline recover(
      CurrentCode code, String path, Target target, String pin, List<Target> alongside) {

    Optional<Baseline> cached = cache.load(path, pin);
    Baseline past =
        FromHistory.of(code)
            .recovered
            .get(
                new Pinned(path, target, pin),
                () -> fromHistory(code, path, target, pin, alongside));
    return past.text() == null
        ? cached.orElse(past)
        : new Baseline(
            pin,
            past.text(),
            true,
            past.commit(),
            past.firstCommit(),
            cached.map(Baseline::copies).orElse(Map.of()));
  }

  /** Without a look at history. It has no text unless this machine saw the pin hold. */
  public Baseline cached(String path, String pin) {
    return cache.load(path, pin).orElse(new Baseline(pin, null, false, null, null, Map.of()));
  }

  private static Baseline fromHistory(
      CurrentCode code, String path, Target target, String pin, List<Target> alongside) {
    Predicate<@Nullable String> holds =
        blob -> blob != null && pins(code, path, blob, target, alongside).contains(pin);
    Excerpt text = null;
    String newest = null;
    String oldest = null;
    String ended = code.disk().head().orElse("");
    Iterator<History.Change> changes = code.changes(path).limit(VERSIONS_TRIED).iterator();
    while (changes.hasNext()) {
      History.Change change = changes.next();
      if (holds.test(change.after())) {
        if (text == null) {
          text = inPlace(code.version(path, change.after()), target, pin).orElseThrow();
          boolean lasted =
              code.disk()
                  .repo()
                  .orElseThrow()
                  .blobAt(ended, path)
                  .equals(Optional.ofNullable(change.after()));
          newest = lasted ? ended : change.commit();
        }
        oldest = change.commit();
        if (!holds.test(change.before())) {
          break;
        }
      }
      ended = requireNonNullElse(change.parent(), change.commit());
    }
    return text != null
        ? new Baseline(pin, text, true, newest, oldest, Map.of())
        : elsewhereInFile(code, path, target, pin);
  }

  private static List<String> pins(
      CurrentCode code, String path, String blob, Target target, List<Target> alongside) {
    Map<Target, List<String>> known =
        FromHistory.of(code)
            .pinsByBlob
            .computeIfAbsent(path + "\0" + blob, key -> new ConcurrentHashMap<>());
    if (!known.containsKey(target)) {
      Optional<Source> version = code.version(path, blob);
      // Lines are cheap to look up, and names take a parse.
      Stream.concat(
              Stream.of(target),
              alongside.stream().filter(target.getClass()::isInstance).limit(TARGETS_AT_ONCE))
          .forEach(
              each ->
                  known.put(
                      each,
                      version.stream()
                          .flatMap(source -> CitedText.in(source, each).stream())
                          .map(Excerpt::pin)
                          .toList()));
    }
    return known.getOrDefault(target, List.of());
  }

  private static Optional<Excerpt> inPlace(Optional<Source> version, Target target, String pin) {
    return version.stream()
        .flatMap(source -> CitedText.in(source, target).stream())
        .filter(text -> text.pin().equals(pin))
        .findFirst();
  }

  private static Baseline elsewhereInFile(
      CurrentCode code, String path, Target target, String pin) {
    if (target instanceof Target.Lines lines) {
      for (History.Change change : code.changes(path).limit(VERSIONS_SCANNED).toList()) {
        List<Excerpt> found =
            code.version(path, change.after())
                .map(source -> source.find(pin, lines.count()))
                .orElse(List.of());
        if (!found.isEmpty()) {
          return Baseline.of(found.get(0), change.commit());
        }
      }
    }
    return new Baseline(pin, null, false, null, null, Map.of());
  }

  /** Their {@link Constants#fingerprint}, if this machine made the pin. */
  public Optional<String> constantsWhenPinned(Excerpt text) {
    return cache.constants(text);
  }

  /**
   * Keeps text that a pin is seen to match. Its copies are noted only if it was {@code justPinned},
   * since a later copy may be a move.
   */
  public void keep(CurrentCode code, Excerpt text, boolean justPinned) {
    String path = text.path();
    if (justPinned && !Constants.usedBy(text).isEmpty()) {
      cache.saveConstants(text);
    }
    if ((justPinned || !cache.has(path, text.pin()))
        && code.disk()
            .behindLinks(text.path())
            .filter(real -> !code.disk().workTree().isIgnored(real, false))
            .isPresent()) {
      cache.save(
          path,
          text,
          justPinned
              ? LineFollower.everywhere(code, text).stream().map(Excerpt::path).toList()
              : List.of());
    }
  }
}
