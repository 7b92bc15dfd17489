package dev.memls.code.manifest.dependency;

import dev.memls.code.manifest.read.Line;
import dev.memls.code.manifest.read.ManifestReader;
import java.util.ArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Go version and the direct requirements in go.mod. */
final class GoDependencies implements DependencyFiles {

  private static final Pattern GO = Pattern.compile("(?:go\\s++|toolchain\\s++go)(\\d\\S*+)");
  private static final Pattern MODULE =
      Pattern.compile("(?:require\\s++)?\"?([^\\s\"]++)\"?\\s++(v\\S++)");

  @Override
  public boolean reads(String folder, String fileName) {
    return fileName.equals("go.mod") || fileName.equals("go.work");
  }

  @Override
  public Stream<Dependency> read(String path, ManifestReader reader) {
    return DependencyFiles.fromText(path, reader, text -> parse(path, text));
  }

  private static Stream<Dependency> parse(String path, String text) {
    var found = new ArrayList<Dependency>();
    String block = "";
    for (Line line : Line.of(text)) {
      String code = line.text().replaceFirst("//.*+", "").strip();
      Matcher go = GO.matcher(code);
      Matcher module = MODULE.matcher(code);
      if (code.endsWith("(") || code.equals(")")) {
        block = code;
      } else if (go.matches()) {
        // Either line gives the least version that may build the module.
        found.add(Dependency.toolchain("go", go.group(1), path, line.number()).asMinimum());
      } else if ((block.startsWith("require") || code.startsWith("require"))
          && module.matches()
          && !line.text().contains("// indirect")) {
        found.add(
            Dependency.of(Ecosystem.GO, module.group(1), module.group(2), path, line.number()));
      }
    }
    return found.stream();
  }
}
