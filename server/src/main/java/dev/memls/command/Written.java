package dev.memls.command;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a command that writes, with what became of its change.
 *
 * @param folder that of the scope, from which paths count, if it is not the project
 * @param files those that changed, or would have
 * @param saved false after a dry run, and when the change is in an editor's buffer
 * @param diff given for a dry run
 */
public record Written<R extends Result>(
    @JsonUnwrapped R result,
    @Nullable String folder,
    List<String> files,
    boolean saved,
    @Nullable String diff,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notices)
    implements Result {
  @Override
  public String text(UnaryOperator<String> place) {
    if (diff != null && result.belongsInPreview()) {
      return diff.isEmpty()
          ? result.text(place)
          : diff + "\n" + result.text(place) + "\nThis was a dry run.";
    }
    if (diff != null) {
      return diff.isEmpty() ? "Nothing would change." : diff.stripTrailing();
    }
    return result.text(folder == null ? place : path -> folder + "/" + path);
  }

  @Override
  public boolean failed() {
    return result.failed();
  }

  @Override
  public List<String> remarks() {
    return Stream.concat(result.remarks().stream(), notices.stream()).toList();
  }
}
