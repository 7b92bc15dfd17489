package dev.memls.claim;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.memls.code.CurrentCode;
import dev.memls.code.manifest.Manifests;
import dev.memls.git.History;
import dev.memls.git.Repo;
import dev.memls.history.Ending;
import dev.memls.memo.Cache;
import dev.memls.memo.DiskCache;
import dev.memls.platform.Limits;
import dev.memls.secret.Secrets;
import dev.memls.text.Sha256;
import dev.memls.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where in one history claims held, and what ended them. The answers are kept on disk too. */
public final class ClaimHistory {
  private static final int MOST_MOVES = 8;

  /** "Shortly before" is at most this many commits, and at most this long. */
  private static final int RECENT_COMMITS = 10;

  private static final Duration RECENT = Duration.ofDays(30);

  /** By question, for as long as the history is the same. */
  private static final class Answers {
    final Cache<String, String> known = new Cache<>();
    final Cache<String, Set<String>> manifestWords = new Cache<>();
  }

  private final CurrentCode code;
  private final Repo repo;
  private final History history;

  public ClaimHistory(CurrentCode code, History history) {
    this.code = code;
    this.repo = code.repo();
    this.history = history;
  }

  private String answer(String question, Supplier<String> compute) {
    // A claim quotes memory, which may hold a secret.
    String key = Sha256.of(question);
    DiskCache stored = repo.cache("claims");
    return repo.derived()
        .get(Answers.class, Answers::new)
        .known
        .get(
            key,
            () ->
                stored
                    .findText(key)
                    .orElseGet(
                        () -> {
                          String answer = compute.get();
                          if (repo.hasAllObjects()) {
                            stored.keep(key, answer);
                          }
                          return answer;
                        }));
  }

  History git() {
    return history;
  }

  /** Whether a manifest had a word. Of very many versions, only some are read. */
  boolean manifestsHad(String word) {
    return repo.derived()
        .get(Answers.class, Answers::new)
        .manifestWords
        .get(
            history.head(),
            () ->
                Set.of(
                    answer("manifest words" + history.head(), this::readManifests).split(" ", -1)))
        .containsAll(Words.of(word));
  }

  private String readManifests() {
    List<String> manifests = history.paths().stream().filter(Manifests::isManifest).toList();
    List<String> blobs =
        history.changesWithin(manifests, null).stream()
            .map(History.Change::after)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    int step = blobs.size() / Limits.MANIFEST_VERSIONS + 1;
    return IntStream.iterate(0, at -> at < blobs.size(), at -> at + step)
        .mapToObj(at -> repo.text(blobs.get(at), Limits.MEMORY_FILE_BYTES))
        .flatMap(Optional::stream)
        .flatMap(String::lines)
        .distinct()
        .flatMap(line -> Words.of(Secrets.mask(line)).stream())
        .distinct()
        .collect(joining(" "));
  }

  public boolean heldAt(Claim claim, String commit) {
    return Boolean.parseBoolean(
        answer(claim + commit, () -> String.valueOf(!claim.proof(code.at(commit)).isEmpty())));
  }

  /**
   * Whether a quick look, without a search for when the claim was written, shows that it never
   * held.
   */
  public boolean neverHeld(Claim claim) {
    return (claim.isFaint() || !repo.isShallow()) && !claim.mayHaveHeldIn(this);
  }

  /** {@code held} is a commit at which the claim held. */
  public Ending ending(Claim claim, String held) {
    String[] commits =
        answer(
                claim + held + history.head(),
                () -> {
                  Ending found = findEnding(claim, held);
                  return found.before() + " " + Objects.toString(found.commit(), "");
                })
            .split(" ", -1);
    return new Ending(commits[0], commits[1].isEmpty() ? null : commits[1]);
  }

  /**
   * Looks only at the files that proved the claim, and starts again if the proof moved to others.
   */
  private Ending findEnding(Claim claim, String held) {
    String last = held;
    for (int move = 0; move < MOST_MOVES; move++) {
      Set<String> paths = claim.restsOn(code.at(last));
      Optional<Ending> found =
          Ending.last(
              history, paths, last, commit -> !claim.proof(code.at(commit, paths)).isEmpty());
      if (found.isEmpty()) {
        break;
      }
      last = requireNonNull(found.get().commit());
      if (!heldAt(claim, last)) {
        return heldAt(claim, found.get().before()) ? found.get() : new Ending(held, null);
      }
    }
    return new Ending(heldAt(claim, history.head()) ? history.head() : last, null);
  }

  /** The commit's parent, and the oldest commit that is still shortly before it. */
  public List<String> shortlyBefore(String commit) {
    Instant earliest = history.timeOf(commit).minus(RECENT);
    var line = new ArrayList<String>();
    for (List<String> parents = history.parentsOf(commit);
        !parents.isEmpty() && line.size() < RECENT_COMMITS;
        parents = history.parentsOf(parents.get(0))) {
      line.add(parents.get(0));
      if (!history.timeOf(parents.get(0)).isAfter(earliest)) {
        break;
      }
    }
    return line.isEmpty()
        ? List.of()
        : Stream.of(line.get(0), line.get(line.size() - 1)).distinct().toList();
  }
}
