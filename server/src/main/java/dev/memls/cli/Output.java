package dev.memls.cli;

import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.command.check.Report;
import dev.memls.command.exchange.Export;
import dev.memls.git.Repo;
import dev.memls.platform.Json;
import dev.memls.text.PathText;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Prints a result in the format that was asked for. */
record Output(Path root, Path workingFolder) {
  /** Escape sequences could redraw a terminal, and direction overrides reorder what it shows. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile(
          "[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x7F-\\x9F\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}\\x{E0000}-\\x{E007F}]");

  static List<String> formats(UseCase useCase) {
    return useCase == UseCase.CHECK
        ? List.of("text", "json", "sarif", "github")
        : List.of("text", "json");
  }

  static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
  }

  void print(Result result, String format, PrintStream out) {
    switch (result instanceof Export.Printed ? "json" : format) {
      case "json" -> Json.print(result, out);
      case "sarif" -> Json.print(Sarif.of(Report.in(result), this::fromRepository), out);
      case "github" -> print(Annotations.of(Report.in(result), this::fromRepository), out);
      default -> print(printable(result.text(this::place)), out);
    }
  }

  private static void print(String text, PrintStream out) {
    if (!text.isEmpty()) {
      out.println(text);
    }
  }

  /** The reports of several projects as one, with paths from the first one's root. */
  static Report combine(Map<Path, Result> results) {
    Iterator<Map.Entry<Path, Result>> projects = results.entrySet().iterator();
    Map.Entry<Path, Result> first = projects.next();
    Report all = Report.in(first.getValue());
    while (projects.hasNext()) {
      Map.Entry<Path, Result> next = projects.next();
      Path folder = first.getKey().relativize(next.getKey());
      all = all.and(Report.in(next.getValue()), path -> PathText.of(folder.resolve(path)));
    }
    return all;
  }

  /** A path from the root, as the user can open it. */
  String place(String path) {
    return from(workingFolder, path);
  }

  private String from(Path folder, String path) {
    Path file = root.resolve(path).normalize();
    if (file.equals(folder)) {
      return ".";
    }
    boolean near = file.startsWith(folder) || (folder.startsWith(root) && file.startsWith(root));
    return PathText.of(near ? folder.relativize(file) : file);
  }

  /** Code hosts know a file by its path in the repository, of which the root may be a subfolder. */
  private String fromRepository(String path) {
    return from(Repo.topAbove(root).orElse(root), path);
  }
}
