package dev.memls.lsp.feature;

import dev.memls.code.syntax.Declaration;
import dev.memls.lint.Subject;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import java.util.HashSet;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItemKind;

/** Completes paths, and after a path the names that its file declares. */
final class CitationCompletions {
  private static final int MOST_PATHS = 200;
  private static final Pattern SYMBOL =
      Pattern.compile("([^#:\\s]++)(?:#|::)([\\p{L}\\p{N}_.$-]*+)");

  private static final Pattern REST = Pattern.compile("[\\w.$-]*\\w/?(?=[^`\\s]*+`)");

  private CitationCompletions() {}

  static void add(CompletionItems into, Subject subject, String typed, String after) {
    Matcher symbol = SYMBOL.matcher(typed);
    if (!symbol.matches()) {
      addPaths(into, subject.snapshot(), "", typed, after);
      return;
    }
    var seen = new HashSet<String>();
    for (Declaration declaration : declarations(subject, symbol.group(1))) {
      if (seen.add(declaration.name())) {
        into.add(
                declaration.name(),
                icon(declaration.sort()),
                symbol.group(2),
                rest(after),
                declaration.name())
            .setDetail("lines " + declaration.lines());
      }
    }
  }

  private static List<Declaration> declarations(Subject subject, String written) {
    Snapshot snapshot = subject.snapshot();
    Stream<String> direct =
        Stream.of("", PathText.folder(subject.file().path()))
            .map(base -> PathText.join(base, written));
    return Stream.concat(direct, subject.code().endingIn(written).stream())
        .filter(path -> snapshot.exists(path) && !snapshot.disk().workTree().isIgnored(path, false))
        .findFirst()
        .flatMap(path -> subject.code().source(path))
        .map(source -> source.outline().declarations())
        .orElse(List.of());
  }

  private static CompletionItemKind icon(Declaration.Sort sort) {
    return switch (sort) {
      case FUNCTION -> CompletionItemKind.Function;
      case TYPE -> CompletionItemKind.Class;
      case VALUE -> CompletionItemKind.Field;
      case SECTION -> CompletionItemKind.Reference;
    };
  }

  /** The next step of the path typed so far and, before any slash, files by their names. */
  static void addPaths(
      CompletionItems into, Snapshot snapshot, String base, String typed, String after) {
    if (typed.contains(" ") || typed.contains(":")) {
      return;
    }
    into.markIncomplete();
    String lead = typed.substring(0, typed.lastIndexOf('/') + 1);
    String start = typed.substring(lead.length());
    String folder = PathText.join(base, lead);
    SortedSet<String> below = snapshot.disk().workTree().below(folder);
    int skip = folder.isEmpty() ? 0 : folder.length() + 1;
    Stream<String> steps =
        below.stream()
            .filter(path -> startsAt(path, skip, start))
            .map(path -> firstStep(path.substring(skip)));
    Stream<String> named =
        lead.isEmpty() && !start.isEmpty()
            ? below.stream()
                .filter(path -> startsAt(path, path.lastIndexOf('/') + 1, start))
                .map(path -> path.substring(skip))
            : Stream.empty();
    for (String path : Stream.concat(steps, named).distinct().limit(MOST_PATHS).toList()) {
      CompletionItemKind kind =
          path.endsWith("/") ? CompletionItemKind.Folder : CompletionItemKind.File;
      into.add(lead + path, kind, typed, rest(after), lead + path)
          .setFilterText(startsAt(path, 0, start) ? lead + path : PathText.name(path));
    }
  }

  /** How much of the name under the cursor lies after it, and is replaced too. */
  private static int rest(String after) {
    Matcher rest = REST.matcher(after);
    return rest.lookingAt() ? rest.end() : 0;
  }

  private static boolean startsAt(String path, int offset, String start) {
    return path.regionMatches(true, offset, start, 0, start.length());
  }

  private static String firstStep(String path) {
    int slash = path.indexOf('/');
    return slash < 0 ? path : path.substring(0, slash + 1);
  }
}
