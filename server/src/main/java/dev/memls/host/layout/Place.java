package dev.memls.host.layout;

import dev.memls.text.PathText;
import java.util.Optional;

/**
 * A path in one of an agent's folders.
 *
 * @param base the folder that it counts for, as {@code pkg} for {@code pkg/.claude/rules}
 * @param top the agent's folder itself
 * @param inside the rest of the path
 */
public record Place(Folder folder, String base, String top, String inside) {
  public boolean isTaken() {
    return folder.takes(inside);
  }

  /** The mode that a folder such as {@code .roo/rules-code} is for. */
  public Optional<String> mode() {
    String name = PathText.name(top);
    return folder.path().endsWith("*") && name.contains("-")
        ? Optional.of(name.substring(name.indexOf('-') + 1))
        : Optional.empty();
  }

  public String path() {
    return PathText.join(top, inside);
  }
}
