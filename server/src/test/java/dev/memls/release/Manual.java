package dev.memls.release;

import dev.memls.Fixture;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A build's user docs. Only what they show is promised, so only that is frozen. They refer to
 * {@code --help} for options, and to the specifications for SARIF, LSP and MCP themselves.
 */
final class Manual {
  private static final Set<String> FOR_MAINTAINERS =
      Set.of("architecture.md", "compatibility.md", "performance.md");

  /** The docs give these once, for every command that writes. */
  private static final Set<String> OF_EVERY_WRITE = Set.of("files", "saved", "diff", "notices");

  /** The command's first word, and the field's path. */
  private static final Pattern RESULT_FIELD =
      Pattern.compile(
          "(?:cli memls (?!check sarif)|lsp command memls\\.|mcp tool )([a-z]+)[\\w ]*? field (\\S+) .*");

  private static final Pattern NOTIFICATION_FIELD =
      Pattern.compile("lsp notification (\\S+) field (\\S+) .*");
  private static final Pattern EDITOR_ID = Pattern.compile("vscode (?:command|view) (\\S+)");

  /** What stands under one heading, or under one comment of a JSON sample. */
  private final List<String> sections;

  Manual(Build build) {
    Path top = build.checkout();
    sections =
        Stream.concat(
                Stream.of(top.resolve("README.md"), top.resolve("vscode-client/README.md")),
                FileUtils.listFiles(top.resolve("docs").toFile(), new String[] {"md"}, true)
                    .stream()
                    .filter(page -> !FOR_MAINTAINERS.contains(page.getName()))
                    .map(File::toPath))
            .map(page -> Fixture.io(() -> Files.readString(page)))
            .flatMap(page -> Stream.of(page.split("\n(?=#+ |// )", -1)))
            .toList();
  }

  boolean shows(String fact) {
    for (Pattern kind : List.of(RESULT_FIELD, NOTIFICATION_FIELD)) {
      Matcher field = kind.matcher(fact);
      if (field.matches()) {
        return Stream.of(field.group(2).split("[^\\w]+", -1))
            .allMatch(name -> name.isEmpty() || showsField(field.group(1), name));
      }
    }
    Matcher id = EDITOR_ID.matcher(fact);
    return !id.matches() || sections.stream().anyMatch(text -> text.contains(id.group(1)));
  }

  private boolean showsField(String command, String name) {
    var named = Pattern.compile("(?:`|memls |(?m:^//.*))\\b" + Pattern.quote(command) + "\\b");
    var field = Pattern.compile("\"%1$s\"|`\\{[\\w, ]*\\b%1$s\\b".formatted(name));
    return OF_EVERY_WRITE.contains(name)
        || sections.stream()
            .anyMatch(text -> field.matcher(text).find() && named.matcher(text).find());
  }
}
