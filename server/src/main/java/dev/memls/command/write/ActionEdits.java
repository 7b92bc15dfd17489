package dev.memls.command.write;

import dev.memls.command.Arguments;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.text.Edit;
import dev.memls.text.Sha256;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Edits that were worked out for one text of a file, for a front end that cannot make them itself.
 *
 * @param textHash the SHA-256 of that text
 */
public record ActionEdits(@Nullable String file, @Nullable String textHash, List<Edit> edits) {
  /** The file that was edited. */
  public record Amended(String file) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Edited " + place.apply(file) + ".";
    }
  }

  public static ActionEdits of(MemoryFile file, List<Edit> edits) {
    return new ActionEdits(file.path(), Sha256.of(file.text().content()), edits);
  }

  public Written<Amended> apply(Engine engine) {
    String path = Arguments.required(file, "the file to edit");
    return Writes.land(
        engine,
        false,
        change -> {
          if (change
              .file(path)
              .filter(now -> Sha256.of(now.text().content()).equals(textHash))
              .isEmpty()) {
            throw Failure.refused(
                path + " has changed since this action was offered. Ask for it again.");
          }
          change.edit(path, edits);
          return new Amended(path);
        });
  }
}
