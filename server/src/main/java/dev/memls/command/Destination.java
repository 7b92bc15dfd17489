package dev.memls.command;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.memory.MapMarker;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.text.PathText;
import java.util.Locale;
import java.util.stream.Stream;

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

  String path(Snapshot snapshot) {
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
  String blank() {
    return "# "
        + title
        + "\n\n"
        + (isTagged()
            ? MemoryFile.TAGGED_MARKER
                + "\n"
                + (this == REPO_MAP ? MapMarker.line(MapMarker.Tool.MEMLS, "pending") + "\n" : "")
                + "\n"
            : "");
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
