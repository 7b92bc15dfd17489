package dev.memls.claim;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.Manifests;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Something that one version of the code can prove or refute. It may do neither. A claim is a
 * value, with no place in a memory file, so that what is learnt of it serves every mention.
 */
public interface Claim {
  /** What a claim is about, which decides the rule that reports it. */
  enum Kind {
    PATH,
    NAME,
    COMMAND,
    DEPENDENCY,
    VALUE,
    LIST,
    /** A path or name that never was. */
    REFERENCE;

    @JsonValue
    @Override
    public String toString() {
      return Words.hyphenated(this);
    }
  }

  Kind kind();

  /** The places that show that it holds and is about this project, best first. */
  List<CodePlace> proof(CodeVersion code);

  /** Whether it certainly does not hold. */
  boolean isRefutedBy(CodeVersion code);

  /** False if a quick look shows that no commit of this history can have proved it. */
  default boolean mayHaveHeldIn(ClaimHistory history) {
    return true;
  }

  /**
   * Whether most such text was never meant as a claim, so that it is no gap to leave it unjudged.
   */
  default boolean isFaint() {
    return false;
  }

  /** What went wrong. Empty if the change that ended it turns out to leave it true. */
  Optional<Breakage> explain(EndingChange change);

  /** The files and folders whose change can end it in a version that proves it. */
  default Set<String> restsOn(CodeVersion code) {
    return proof(code).stream().map(CodePlace::path).collect(toSet());
  }

  /** The proof as a reader wants to see it, which may take longer to find. */
  default List<CodePlace> definition(CodeVersion code) {
    return proof(code);
  }

  /** A quick test of whether a file as it is now may be part of the proof. */
  default boolean mayBeProvedBy(Source source) {
    return false;
  }

  /**
   * A quick test of whether a change can have ended it.
   *
   * @param changed the files of code that it touched, as they were
   * @param steps the names of all touched files, and of their folders
   */
  default boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return changed.stream()
        .anyMatch(
            source ->
                mayBeProvedBy(source)
                    || (kind() == Kind.COMMAND && Manifests.isManifest(source.path())));
  }
}
