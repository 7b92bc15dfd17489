package dev.memls.memory.ledger;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.memory.Citation;
import dev.memls.memory.CitationParser;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One piece of the code that a passage was verified by.
 *
 * @param cites a citation from the root, without a pin. A folder ends in a slash.
 * @param pin of its text, or of a folder's entries. Null for a file that is no text.
 * @param entries those of a folder, unless they are too many
 * @param constants a hash of the constants that the text uses, if it uses any
 * @param nesting a hash of its indentation, where that has meaning
 */
public record Evidence(
    String cites,
    @Nullable String pin,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> entries,
    @Nullable String constants,
    @Nullable String nesting) {
  /** Empty if the line was damaged. */
  public Optional<Citation> citation() {
    return CitationParser.parse("file:" + cites, 0, Citation.Form.CODE)
        .filter(
            cited ->
                !PathText.leavesRoot(PathText.join("", cited.path()))
                    && !cited.path().startsWith("/"))
        .filter(cited -> pin == null ? cited.isWhole() : pin.matches("[0-9a-f]{8}"));
  }

  /** Of its file or folder. */
  public String path() {
    return cites.equals("./") ? "" : PathText.join("", citation().orElseThrow().path());
  }

  @JsonIgnore
  public boolean isFolder() {
    return cites.endsWith("/");
  }

  boolean isWellFormed() {
    return cites.equals("./") || citation().isPresent();
  }
}
