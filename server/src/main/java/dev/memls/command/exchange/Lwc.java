package dev.memls.command.exchange;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.command.Arguments;
import dev.memls.command.write.Draft;
import dev.memls.command.write.LocatedEntry;
import dev.memls.command.write.Pages;
import dev.memls.memory.Document;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Role;
import dev.memls.memory.Yaml;
import dev.memls.platform.Json;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** LWC's generated wiki pages. They keep their names, so their links to each other still hold. */
final class Lwc {
  static final String TOOL = "lwc";

  private static final Set<String> LISTINGS = Set.of("index", "log", "overview");

  private Lwc() {}

  static ImportBatch read(Snapshot snapshot, List<Path> files) {
    Map<String, List<LocatedEntry>> bySlug =
        ForeignRecord.all(snapshot).stream().collect(groupingBy(where -> kept(where, "slug")));
    var batch = new ImportBatch();
    for (Path file : files) {
      MemoryFile page = page(snapshot, file);
      String slug = page.path();
      boolean listing = LISTINGS.contains(slug) && file.resolveSibling("").endsWith("wiki");
      if (listing || page.frontMatter().text("title").isEmpty()) {
        continue;
      }
      var incoming =
          new ImportRecord(slug, page.text().content(), draft(snapshot.store(), page), slug, null);
      addTo(batch, incoming, page.frontMatter(), bySlug.getOrDefault(slug, List.of()));
    }
    return batch;
  }

  /**
   * Adds a page to the batch. A stored page with the same slug is an earlier version only if it has
   * the same type.
   */
  private static void addTo(
      ImportBatch batch, ImportRecord page, Yaml front, List<LocatedEntry> namesakes) {
    List<String> lines = Pages.render(page.draft()).lines().toList();
    if (namesakes.stream()
        .anyMatch(where -> where.file().text().content().lines().toList().equals(lines))) {
      batch.countPresent();
    } else if (namesakes.size() == 1 && kept(namesakes.get(0), "type").equals(front.text("type"))) {
      batch.addVersion(
          page, front.text("updated"), namesakes.get(0), kept(namesakes.get(0), "updated"));
    } else {
      batch.add(page);
    }
  }

  private static String kept(LocatedEntry where, String field) {
    return ForeignRecord.of(where, TOOL).path(field).asText();
  }

  /** The page under its slug. */
  private static MemoryFile page(Snapshot snapshot, Path file) {
    Document document = Document.parse(Arguments.input(snapshot, file.toString(), null));
    var page =
        new MemoryFile(
            PathText.stem(PathText.of(file)),
            new Role(Format.PAGE, Owner.LWC),
            document,
            List.of());
    Yaml.Fault fault = page.frontMatter().fault();
    if (fault != null) {
      throw Import.malformed(
          "the front matter of %s is not valid YAML: %s"
              .formatted(file.getFileName(), fault.reason()));
    }
    return page;
  }

  private static Draft draft(Store store, MemoryFile page) {
    Yaml front = page.frontMatter();
    String body = Pages.read(page).fact();
    Draft draft =
        Draft.BLANK
            .withText(
                body.startsWith("# ")
                    ? body
                    : "# " + Words.oneLine(front.text("title")) + "\n\n" + body)
            .withTags(ForeignRecord.tags(store, "reference", Json.tree(front.list("type"))))
            .withField(
                "provenance",
                front.list("provenance").stream().filter(Draft::isWord).findFirst().orElse(null));
    Draft summarised =
        front.text("summary").isEmpty()
            ? draft
            : draft.withRawField("summary", front.text("summary"));
    return ForeignRecord.withFields(summarised, "", front.text("updated"))
        .withRawField(
            TOOL,
            ForeignRecord.pack(((ObjectNode) Json.tree(front.fields())).put("slug", page.path())));
  }
}
