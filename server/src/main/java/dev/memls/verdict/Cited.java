package dev.memls.verdict;

import dev.memls.memory.Citation;
import dev.memls.text.PathText;

/**
 * A citation that does cite something.
 *
 * @param path the cited path, from the root
 * @param base the folder from which the citation spells its path
 */
public record Cited(Citation citation, String path, String base) {
  /** Whether the whole path is written, and not only its end. */
  public boolean isSpeltOut() {
    return PathText.join(base, citation.path()).equals(path);
  }

  /** A path from the root, as this citation would write it from a folder. */
  String spell(String newPath, String from) {
    String written = citation.path();
    boolean fromBase = citation.form() == Citation.Form.LINK || PathText.isWithin(newPath, from);
    String spelt = fromBase ? PathText.relative(from, newPath) : newPath;
    String lead =
        written.startsWith("/")
            ? "/"
            : written.startsWith("./") && !PathText.leavesRoot(spelt) ? "./" : "";
    return lead + spelt + (written.endsWith("/") ? "/" : "");
  }
}
