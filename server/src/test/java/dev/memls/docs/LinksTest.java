package dev.memls.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memls.Fixture;
import dev.memls.memory.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

  @Test
  void everyLinkOfTheManualLeadsSomewhere() throws IOException {
    var dead = new ArrayList<String>();
    for (String folder : List.of("..", ".", "guide", "../vscode-client")) {
      try (Stream<Path> files = Files.list(Page.DOCS.resolve(folder))) {
        files
            .filter(file -> file.toString().endsWith(".md"))
            .forEach(page -> dead.addAll(deadIn(page)));
      }
    }

    assertThat(dead).isEmpty();
  }

  @Test
  void aMissingPageOrSectionIsFound() {
    Fixture project = Fixture.plain("-- a.md --\n# One\n\n[x](b.md), [y](#two), [z](a.md#one)\n");

    assertThat(deadIn(project.root.resolve("a.md")))
        .containsExactly("a.md ](b.md)", "a.md ](#two)");
  }

  private static List<String> deadIn(Path page) {
    return LINK.matcher(read(page).replaceAll("(?s)```.*?```|`[^`]*`", ""))
        .results()
        .filter(
            link ->
                !leads(
                    link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)),
                    link.group(2)))
        .map(link -> page.getFileName() + " " + link.group())
        .toList();
  }

  private static boolean leads(Path file, String anchor) {
    return Files.exists(file)
        && (anchor == null || Document.parse(read(file)).sections().byAnchor().containsKey(anchor));
  }

  private static String read(Path file) {
    return Fixture.io(() -> Files.readString(file));
  }
}
