package dev.memls.verdict;

import static java.util.Objects.requireNonNull;

import dev.memls.claim.Breakage;
import dev.memls.claim.Claim;
import dev.memls.claim.NameClaim;
import dev.memls.claim.SampleClaim;
import dev.memls.claim.Status;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.PathResolver;
import dev.memls.memo.Cache;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.FormerPaths;
import dev.memls.mention.Mentions;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Spelling;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds paths and names that are not in the project, and are one slip from one that is. Any other
 * that never existed is most often an example, or a library's.
 */
final class NearMisses {
  record Miss(Span span, ClaimVerdict.Outcome outcome) {}

  /** Shorter ones are one slip from other words. */
  private static final int SHORTEST_STEP = 5;

  private static final Pattern PLAIN_PATH = Pattern.compile("[\\w.-]++/[\\w./-]++");
  private static final Pattern COMPOUND =
      Pattern.compile("(?=.{10,80}$)(?:\\w+_\\w++|\\w*\\p{Ll}\\p{Lu}\\w++)");

  private final CurrentCode code;
  private final ClaimCheck claims;
  private final Cache<String, Optional<Breakage>> names = new Cache<>();
  private final Cache<String, Optional<String>> paths = new Cache<>();

  NearMisses(CurrentCode code, ClaimCheck claims) {
    this.code = code;
    this.claims = claims;
  }

  /** {@code isFree} tells the words that have no verdict yet. */
  Stream<Miss> in(MemoryFile file, Entry entry, Predicate<Span> isFree) {
    Stream<Miss> ofPaths =
        entry.citations().stream()
            .filter(
                cited ->
                    cited.isWhole()
                        && cited.form() == Citation.Form.CODE
                        && PLAIN_PATH.matcher(cited.path()).matches())
            .filter(cited -> isFree.test(cited.span()))
            .flatMap(cited -> ofPath(file, cited).map(near -> miss(cited.span(), near)).stream());
    Stream<Miss> ofNames =
        Mentions.in(file, entry).stream()
            .filter(
                mention ->
                    entry.codeSpans().stream().anyMatch(span -> span.contains(mention.span())))
            .flatMap(
                mention ->
                    mention.readings().stream()
                        .filter(
                            claim ->
                                claim instanceof NameClaim name
                                    && COMPOUND.matcher(name.name()).matches())
                        .filter(claim -> claims.isRefuted(claim) && isFree.test(mention.span()))
                        .map(claim -> ((NameClaim) claim).name())
                        .flatMap(name -> names.get(name, () -> ofName(name)).stream())
                        .map(near -> miss(mention.span(), near)));
    return Stream.concat(ofPaths, ofNames)
        .filter(
            miss -> {
              var wording = new Wording(file, entry, miss.span);
              String meant =
                  requireNonNull(requireNonNull(miss.outcome.stale()).breakage().replacement());
              return wording.excuse(true).or(wording::past).isEmpty()
                  && !wording.isExample()
                  && !wording.mentions(meant);
            });
  }

  private static Miss miss(Span span, Breakage near) {
    return new Miss(
        span,
        ClaimVerdict.Outcome.stale(
            Claim.Kind.REFERENCE, new Staleness(near, null, null, false, List.of()), null));
  }

  private static Breakage near(String written, String meant, CodePlace place) {
    String problem = "The project has no `%s`. Did you mean `%s`?".formatted(written, meant);
    return new Breakage(Status.MISSING, problem, "", meant, meant, false, false, place);
  }

  private Optional<Breakage> ofPath(MemoryFile file, Citation cited) {
    List<PathResolver.Resolved> readings = PathResolver.readings(file, cited);
    return readings.stream()
        .flatMap(
            reading ->
                paths.get(reading.path(), () -> mended(reading.path())).stream()
                    .map(
                        real ->
                            near(
                                cited.path(),
                                PathText.relative(reading.base(), real)
                                    + (cited.path().endsWith("/") ? "/" : ""),
                                CodePlace.whole(real))))
        .findFirst()
        .filter(near -> readings.stream().noneMatch(reading -> code.mayHide(reading.path())))
        .filter(
            near ->
                PathResolver.byEnding(code, cited).isEmpty()
                    && FormerPaths.find(code, cited, readings).isEmpty());
  }

  /** The path with its first step that is not there put right, if that is all it takes. */
  private Optional<String> mended(String path) {
    return PathText.foldersDownTo(path).stream()
        .filter(step -> !step.isEmpty() && !code.has(step))
        .findFirst()
        .filter(wrong -> PathText.name(wrong).length() >= SHORTEST_STEP)
        .flatMap(
            wrong ->
                code.entriesOf(PathText.folder(wrong)).stream()
                    .map(entry -> entry.replace("/", ""))
                    .filter(entry -> isSlip(PathText.name(wrong), entry))
                    .map(
                        entry ->
                            PathText.join(PathText.folder(wrong), entry)
                                + path.substring(wrong.length()))
                    .filter(code::has)
                    .findFirst());
  }

  /** Another number is another thing, and an import names a .ts file as .js. */
  private static boolean isSlip(String written, String real) {
    return Spelling.isOneSlip(written, real)
        && written.replaceAll("\\D", "").equals(real.replaceAll("\\D", ""))
        && !(written.endsWith("js") && real.endsWith("ts"));
  }

  private Optional<Breakage> ofName(String name) {
    return IntStream.range(1, name.length())
        .boxed()
        .flatMap(at -> slipsAt(name, at))
        .distinct()
        .flatMap(
            other ->
                new SampleClaim(new NameClaim(other))
                    .proof(code).stream().limit(1).map(place -> near(name, other, place)))
        .findFirst();
  }

  /** A letter too many, in the wrong case or place, or a missing plural or double letter. */
  private static Stream<String> slipsAt(String name, int at) {
    String head = name.substring(0, at);
    String tail = name.substring(at + 1);
    char letter = name.charAt(at);
    char flipped =
        Character.isUpperCase(letter)
            ? Character.toLowerCase(letter)
            : Character.toUpperCase(letter);
    return !Character.isLetter(letter)
        ? Stream.empty()
        : Stream.of(
            head + tail,
            head + flipped + tail,
            head + letter + "s" + tail,
            head + letter + letter + tail,
            head.substring(0, at - 1) + letter + name.charAt(at - 1) + tail);
  }
}
