package dev.memls.project;

import dev.memls.memo.Lazy;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Reference;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The links by which memory files point at each other, as each tool resolves them. */
public final class NoteLinks {
  private static final Set<Owner> NOTE_FOLDERS =
      Set.of(Owner.CLAUDE_MEMORY, Owner.LWC, Owner.FUSION);

  /**
   * The tools whose wiki links must resolve. Basic Memory allows dangling ones, and in other files
   * double brackets may mean anything.
   */
  private static final Set<Owner> WIKI_TOOLS =
      Set.of(
          Owner.CLAUDE_MEMORY,
          Owner.LWC,
          Owner.FUSION,
          Owner.STORE,
          Owner.MEMORY_BANK,
          Owner.SERENA);

  private static final Set<String> IMPORTED =
      Set.of("md", "mdc", "mdx", "markdown", "txt", "json", "yaml", "yml", "toml");
  private static final String SERENA_FOLDER = ".serena/memories/";

  /**
   * One link.
   *
   * @param target the path of the file that it leads to; null if it leads nowhere
   * @param required whether its tool expects it to lead somewhere
   */
  public record Link(Span span, String name, @Nullable String target, boolean required) {}

  private NoteLinks() {}

  /**
   * Whether a Markdown link joins two notes of one folder, as an index line does, and so cites no
   * code.
   */
  public static boolean leadsToNote(MemoryFile file, Citation citation) {
    return citation.form() == Citation.Form.LINK
        && NOTE_FOLDERS.contains(file.owner())
        && PathText.isMarkdown(citation.path())
        && !citation.path().startsWith("/")
        && (file.owner() != Owner.CLAUDE_MEMORY || !citation.path().startsWith("../"));
  }

  public static List<Link> in(Snapshot snapshot, MemoryFile file) {
    var pages = new Lazy<>(() -> pagesByName(snapshot, file));
    var links = new ArrayList<Link>();
    for (Entry entry : file.format().isKnowledge() ? file.passages() : List.<Entry>of()) {
      entry
          .references()
          .forEach(reference -> resolve(snapshot, file, reference, pages).ifPresent(links::add));
      for (Citation citation : entry.citations()) {
        if (leadsToNote(file, citation)) {
          String path = PathText.join(PathText.folder(file.path()), citation.path());
          String target =
              snapshot.recognised(path).isPresent() || snapshot.exists(path)
                  ? path
                  : file.owner() == Owner.LWC ? pages.get().get(key(PathText.stem(path))) : null;
          links.add(new Link(citation.span(), citation.path(), target, true));
        }
      }
    }
    return links;
  }

  private static Optional<Link> resolve(
      Snapshot snapshot, MemoryFile file, Reference reference, Lazy<Map<String, String>> pages) {
    String name = reference.name();
    return switch (reference.syntax()) {
      case WIKI -> {
        String target = pages.get().get(key(PathText.name(name).replaceFirst("\\.md$", "")));
        yield Optional.of(
            new Link(reference.span(), name, target, WIKI_TOOLS.contains(file.owner())));
      }
      case SERENA ->
          serenaFolder(snapshot, file)
              .filter(folder -> !name.startsWith("global/"))
              .map(folder -> folder + name + ".md")
              .map(
                  path ->
                      new Link(
                          reference.span(),
                          name,
                          snapshot.recognised(path).isPresent() ? path : null,
                          true));
      case IMPORT ->
          Loads.followsImportsOf(snapshot, file)
              ? imported(snapshot, file, reference)
              : Optional.empty();
    };
  }

  private static Optional<String> serenaFolder(Snapshot snapshot, MemoryFile file) {
    int at = file.path().indexOf(SERENA_FOLDER);
    return at >= 0
        ? Optional.of(file.path().substring(0, at) + SERENA_FOLDER)
        : Optional.of(SERENA_FOLDER).filter(snapshot.disk()::isFolder);
  }

  /**
   * An import must exist only if it looks like a document, since annotations, scoped packages and
   * handles start with @ too.
   */
  private static Optional<Link> imported(Snapshot snapshot, MemoryFile file, Reference reference) {
    String name = reference.name();
    String path = PathText.join(PathText.folder(file.path()), name);
    if (name.startsWith("~")
        || name.startsWith("/")
        || PathText.leavesRoot(path)
        || name.matches(".*[<{*$].*")) {
      return Optional.empty();
    }
    if (snapshot.exists(path)) {
      return Optional.of(new Link(reference.span(), name, path, true));
    }
    boolean meant =
        IMPORTED.contains(PathText.extension(name))
            && !snapshot.disk().workTree().isIgnored(path, false);
    return meant ? Optional.of(new Link(reference.span(), name, null, true)) : Optional.empty();
  }

  /** What can follow {@code [[} or {@code mem:} in a file. */
  public static List<String> names(Snapshot snapshot, MemoryFile file, Reference.Syntax syntax) {
    if (syntax == Reference.Syntax.WIKI) {
      return neighbours(snapshot, file)
          .filter(page -> !page.path().equals(file.path()))
          .map(page -> PathText.stem(page.path()))
          .distinct()
          .toList();
    }
    return serenaFolder(snapshot, file).stream()
        .flatMap(
            folder ->
                snapshot.knowledge().stream()
                    .map(MemoryFile::path)
                    .filter(path -> path.startsWith(folder) && path.endsWith(".md"))
                    .map(path -> path.substring(folder.length(), path.length() - ".md".length())))
        .toList();
  }

  /** The pages by file name, and by the name, title or permalink in their front matter. */
  private static Map<String, String> pagesByName(Snapshot snapshot, MemoryFile file) {
    var pages = new HashMap<String, String>();
    neighbours(snapshot, file)
        .forEach(
            page -> {
              pages.put(key(PathText.stem(page.path())), page.path());
              Stream.of("name", "title", "permalink", "id")
                  .map(page.frontMatter()::text)
                  .filter(name -> !name.isEmpty())
                  .forEach(name -> pages.putIfAbsent(key(PathText.name(name)), page.path()));
            });
    return pages;
  }

  /** The notes that a file's wiki links can reach. */
  public static Stream<MemoryFile> neighbours(Snapshot snapshot, MemoryFile file) {
    String folder = PathText.folder(file.path());
    Stream<MemoryFile> known =
        snapshot.knowledge().stream()
            .filter(
                other ->
                    other.owner() == file.owner()
                        && (file.owner() != Owner.CLAUDE_MEMORY
                            || PathText.folder(other.path()).equals(folder)));
    // Discovery skips the user's home, so a note's folder there is listed when the note is checked.
    return PathText.leavesRoot(file.path()) && NOTE_FOLDERS.contains(file.owner())
        ? Stream.concat(
                known,
                Discovery.filesIn(snapshot.disk(), folder).stream()
                    .flatMap(path -> snapshot.recognised(path).stream()))
            .distinct()
        : known;
  }

  /** The index that should list a note: Claude Code's MEMORY.md, or a wiki's index.md. */
  public static Optional<MemoryFile> indexOf(Snapshot snapshot, MemoryFile page) {
    String folder = PathText.folder(page.path());
    if (page.owner() == Owner.CLAUDE_MEMORY) {
      return page.name().equals("MEMORY.md")
          ? Optional.empty()
          : snapshot.recognised(PathText.join(folder, "MEMORY.md"));
    }
    // The files directly in a wiki's folder are listings, not notes.
    int wiki = ("/" + folder).lastIndexOf("/wiki/");
    return NOTE_FOLDERS.contains(page.owner()) && wiki >= 0
        ? snapshot.recognised(folder.substring(0, wiki) + "wiki/index.md")
        : Optional.empty();
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", "-");
  }
}
