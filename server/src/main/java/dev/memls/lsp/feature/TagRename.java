package dev.memls.lsp.feature;

import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.workspace.FileView;
import dev.memls.lsp.workspace.WorkspaceEdits;
import dev.memls.memory.Format;
import dev.memls.memory.Kinds;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.platform.Failure;
import dev.memls.project.Settings;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Renames a tag in all of a project's memory. */
public final class TagRename {
  private TagRename() {}

  private static Optional<Tag> tagAt(FileView view, Position position) {
    return view.memory()
        .flatMap(
            subject ->
                Navigation.tagAt(subject.file(), view.mapper(subject.file()).offset(position)));
  }

  public static Optional<PrepareRenameResult> prepare(FileView view, Position position) {
    return tagAt(view, position)
        .map(
            tag ->
                new PrepareRenameResult(
                    view.mapper(view.memory().orElseThrow().file()).range(tag.inner()),
                    tag.text()));
  }

  /** The new name is a whole tag, or just a value in the same namespace. */
  public static Optional<WorkspaceEdit> rename(
      Client client, FileView view, Position position, String newName) {
    return tagAt(view, position)
        .map(old -> everywhere(client, view, old.text(), checked(view, old, newName)));
  }

  private static String checked(FileView view, Tag old, String newName) {
    String bare = newName.strip().replaceAll("^\\[|]$", "");
    String tag = bare.contains(":") ? bare : old.namespace() + ":" + bare;
    if (!Tag.isWellFormed(tag)) {
      throw Failure.refused(Tag.rejection(tag));
    }
    if (Tag.isKindTag(tag) != old.isKind() && Tag.NAMESPACES.containsKey(old.namespace())) {
      throw Failure.refused(
          "Every entry has exactly one kind, so a kind can only become another kind.");
    }
    Kinds kinds = view.snapshot().store().kinds();
    String value = Tag.valueOf(tag);
    if (Tag.isKindTag(tag) && !kinds.has(value)) {
      throw Failure.refused(
          "Unknown kind \"" + value + "\"." + Spelling.suggestion(value, kinds.names()));
    }
    return tag;
  }

  private static WorkspaceEdit everywhere(Client client, FileView view, String old, String tag) {
    var edits = new WorkspaceEdits(client);
    for (MemoryFile file : view.snapshot().knowledge()) {
      if (!file.isReadOnly() && !tag.equals(old)) {
        edits.add(
            view,
            file,
            TagUsage.occurrences(file, old).stream()
                .map(span -> replace(file, span, tag))
                .toList());
      }
    }
    view.snapshot()
        .recognised(Settings.FILE)
        .filter(
            settings ->
                !settings.isReadOnly() && view.snapshot().settings().alwaysLoad().contains(old))
        .ifPresent(settings -> edits.add(view, settings, inSettings(settings, old, tag)));
    return edits.build();
  }

  private static List<Edit> inSettings(MemoryFile settings, String old, String tag) {
    return Pattern.compile("\"(" + Pattern.quote(old) + ")\"")
        .matcher(settings.text().content())
        .results()
        .map(found -> new Edit(Span.of(found, 1), tag))
        .toList();
  }

  /** An entry that has the new tag already just loses the old one. */
  private static Edit replace(MemoryFile file, Span inner, String tag) {
    boolean hasBoth =
        file.format() == Format.TAGGED
            && file.passageAt(inner.start()).stream()
                .flatMap(entry -> entry.tags().stream())
                .anyMatch(other -> other.text().equals(tag) && !other.inner().equals(inner));
    return hasBoth
        ? Tag.removal(file.text().content(), new Span(inner.start() - 1, inner.end() + 1))
        : new Edit(inner, tag);
  }
}
