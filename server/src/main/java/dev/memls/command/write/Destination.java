package dev.memls.command.write;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.change.Change;
import dev.memls.memory.Entry;
import dev.memls.memory.MapMarker;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that {@code --target} can name. */
public enum Destination {
  MEMORY("Project Memory"),
  REPO_MAP("Repository Map"),
  SYSTEM("System Memory"),
  RULES("Rules"),
  DEBUG("Debug History"),
  CONTEXT_MAP("Context Map"),
  LEARNING_GRAPH("Learning Graph");

  private final String title;

  Destination(String title) {
    this.title = title;
  }

  public String path(Snapshot snapshot) {
    Store store = snapshot.store();
    return switch (this) {
      case MEMORY -> store.memory();
      case REPO_MAP -> store.map();
      case SYSTEM -> store.path(Store.SYSTEM_MEMORY);
      case RULES -> store.path(Store.RULES);
      case DEBUG -> store.path(Store.DEBUG);
      case CONTEXT_MAP, LEARNING_GRAPH ->
          Stream.of("", ".docs", store.folder())
              .map(folder -> PathText.join(folder, name() + ".md"))
              .filter(path -> snapshot.content(path).exists())
              .findFirst()
              .orElse(name() + ".md");
    };
  }

  boolean isTagged() {
    return this == MEMORY || this == REPO_MAP;
  }

  /** The text of a new file. */
  public String blank() {
    String fingerprint =
        this == REPO_MAP ? MapMarker.line(MapMarker.Tool.MEMLS, "pending") + "\n" : "";
    return "# "
        + title
        + "\n"
        + (isTagged() ? "\n" + MemoryFile.TAGGED_MARKER + "\n" + fingerprint : "");
  }

  /** Adds entries, under a heading if one is given, and returns the last. */
  public LocatedEntry append(Change change, List<Draft> drafts, @Nullable String under) {
    String path = path(change.now());
    if (!change.exists(path)) {
      change.put(path, blank());
    }
    Edit edit =
        Placement.of(
            change.file(path).orElseThrow(),
            drafts.stream().map(Draft::body).toList(),
            drafts.size() == 1 ? drafts.get(0).tags() : List.of(),
            under);
    change.edit(path, List.of(edit));
    MemoryFile file = change.file(path).orElseThrow();
    Optional<Entry> last =
        file.passageAt(edit.span().start() + edit.replacement().stripTrailing().length());
    if (last.filter(MemoryFile::isTopBullet).isEmpty()) {
      throw Failure.refused(
          "Cannot add to %s: it ends inside a code block or a comment, or the entry is longer than %s."
              .formatted(path, Limits.size(Limits.BLOCK_CHARS)));
    }
    return new LocatedEntry(file, last.orElseThrow());
  }

  @JsonValue
  @Override
  public String toString() {
    return Words.hyphenated(this);
  }
}
