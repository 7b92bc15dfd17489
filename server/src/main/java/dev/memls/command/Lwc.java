package dev.memls.command;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.Json;
import dev.memls.memory.Document;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Role;
import dev.memls.memory.Yaml;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** LWC's generated wiki pages. They keep their names, so their links to each other still hold. */
final class Lwc {
  static final String TOOL = "lwc";

  private Lwc() {}

  static Import.Batch read(Snapshot snapshot, List<Path> files) {
    Set<String> known =
        ForeignRecord.all(snapshot).stream()
            .map(where -> ForeignRecord.of(where, TOOL).path("slug").asText())
            .collect(toSet());
    var incoming = new ArrayList<Incoming>();
    int present = 0;
    for (Path file : files) {
      String slug = PathText.stem(PathText.of(file));
      String text = Arguments.input(snapshot, file.toString(), null);
      var page =
          new MemoryFile(slug, new Role(Format.PAGE, Owner.LWC), Document.parse(text), List.of());
      Yaml front = page.frontMatter();
      if (front.fault() != null) {
        throw Import.malformed(
            "the front matter of %s is not valid YAML: %s"
                .formatted(file.getFileName(), front.fault().reason()));
      }
      if (known.contains(slug)) {
        present++;
      } else if (!front.text("title").isEmpty()
          && !(Set.of("index", "log", "overview").contains(slug)
              && file.resolveSibling("").endsWith("wiki"))) {
        incoming.add(new Incoming(slug, text, draft(snapshot.store(), page), slug, null));
      }
    }
    return new Import.Batch(incoming, present);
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
