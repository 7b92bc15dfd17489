package dev.memls.lsp;

import static java.util.Comparator.comparingInt;

import dev.memls.evidence.Declaration;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.Kinds;
import dev.memls.memory.Owner;
import dev.memls.memory.Reference;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.project.Disk;
import dev.memls.project.NoteLinks;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Completes tags, entries, paths, symbols and the names of notes. */
final class Completions {
  private static final int MOST_PATHS = 200;
  private static final int LONGEST_LINE = 4000;

  private static final Pattern TAG =
      Pattern.compile(
          "\\s*+(?:[-*+]|\\d{1,9}[.)])\\s++((?:\\[[^\\[\\]]*+]\\s*+)*+)\\[([^\\[\\]\\s]*+)");
  private static final Pattern TAG_REST =
      Pattern.compile("[^\\[\\]\\s]*+](?=((?:\\s*+\\[[^\\[\\]]*+])*+))");
  private static final Pattern NEW_ENTRY = Pattern.compile("(?:- ?)?[a-z]{0,5}");
  private static final Pattern NOTE = Pattern.compile("(?:(\\[\\[)|\\bmem:)([^\\[\\]|#`\\s]*+)$");
  private static final Pattern IMPORT = Pattern.compile("(?<!\\S)@([\\w./-]*+)$");
  private static final Pattern SYMBOL =
      Pattern.compile("([^#:\\s]++)(?:#|::)([\\p{L}\\p{N}_.$-]*+)");

  private final Subject subject;
  private final Mapper mapper;
  private final int cursor;
  private final List<CompletionItem> items = new ArrayList<>();
  private boolean incomplete;

  private Completions(Subject subject, Mapper mapper, int cursor) {
    this.subject = subject;
    this.mapper = mapper;
    this.cursor = cursor;
  }

  static CompletionList at(Client client, View view, Subject subject, Position position) {
    Mapper mapper = view.mapper(subject.file());
    var completions = new Completions(subject, mapper, mapper.offset(position));
    completions.collect(client);
    return new CompletionList(completions.incomplete, completions.items);
  }

  private void collect(Client client) {
    Span line = subject.text().lineSpan(subject.text().lineOf(cursor));
    if (line.length() > LONGEST_LINE
        || subject
            .file()
            .document()
            .passageAt(cursor)
            .filter(entry -> entry.shape() == Entry.Shape.CODE)
            .isPresent()) {
      return;
    }
    String before = subject.text().content().substring(line.start(), cursor);
    String after = subject.text().content().substring(cursor, line.end());
    boolean tagged = subject.file().format() == Format.TAGGED;
    Matcher tag = TAG.matcher(before);
    Matcher note = NOTE.matcher(before);
    Matcher imported = IMPORT.matcher(before);
    if (tagged && tag.matches()) {
      tags(tag.group(1), tag.group(2), after);
    } else if (tagged && after.isBlank() && NEW_ENTRY.matcher(before).matches()) {
      entry(client, before);
    } else if (note.find()) {
      NoteLinks.names(
              subject.snapshot(),
              subject.file(),
              note.group(1) != null ? Reference.Syntax.WIKI : Reference.Syntax.SERENA)
          .forEach(
              name ->
                  add(
                      name,
                      CompletionItemKind.Reference,
                      note.group(2),
                      0,
                      name + (note.group(1) == null || after.startsWith("]]") ? "" : "]]")));
    } else if (before.chars().filter(c -> c == '`').count() % 2 == 1) {
      code(before.substring(before.lastIndexOf('`') + 1));
    } else if (subject.file().owner() == Owner.CLAUDE && imported.find()) {
      paths(PathText.folder(subject.file().path()), imported.group(1));
    }
  }

  /** A whole tag takes in the closing bracket, whether or not the editor has put one there. */
  private void tags(String earlier, String typed, String after) {
    Matcher rest = TAG_REST.matcher(after);
    int closing = rest.lookingAt() ? rest.end() : 0;
    String others = (earlier + (closing > 0 ? rest.group(1) : "")).toLowerCase(Locale.ROOT);
    boolean hasKind = others.contains("[kind:");
    String namespace = typed.substring(0, typed.indexOf(':') + 1).toLowerCase(Locale.ROOT);
    Map<String, Integer> used = TagUsage.count(subject.snapshot().knowledge());
    // The half-typed tag itself is no tag in use.
    if (closing > 0) {
      used.remove(typed + after.substring(0, closing - 1), 1);
    }
    Stream<String> kinds =
        hasKind
            ? Stream.empty()
            : subject.snapshot().store().kinds().names().stream()
                .map(kind -> "kind:" + kind)
                .sorted(comparingInt(tag -> -used.getOrDefault(tag, 0)));
    Stream<String> relevance =
        Stream.concat(
            TagUsage.byUse(used).stream().filter(tag -> !tag.startsWith("kind:")),
            Stream.of(Tag.CORE));
    Stream.concat(kinds, relevance)
        .distinct()
        .filter(tag -> tag.startsWith(namespace) && !others.contains("[" + tag + "]"))
        .forEach(
            tag -> {
              boolean kind = tag.startsWith("kind:");
              CompletionItem item =
                  add(
                      tag,
                      kind ? CompletionItemKind.EnumMember : CompletionItemKind.Value,
                      typed,
                      closing,
                      tag + "]");
              item.setDetail(
                  kind
                      ? Kinds.meaning(tag.substring("kind:".length()))
                      : Words.count(used.getOrDefault(tag, 0), "entry"));
            });
    Tag.NAMESPACES.forEach(
        (name, meaning) -> {
          if (namespace.isEmpty() && !(hasKind && name.equals("kind"))) {
            add(name + ":", CompletionItemKind.Module, typed, 0, name + ":").setDetail(meaning);
          }
        });
  }

  private void entry(Client client, String typed) {
    String kinds = String.join(",", subject.snapshot().store().kinds().names());
    CompletionItem item =
        add(
            "entry",
            CompletionItemKind.Snippet,
            typed,
            0,
            client.takesSnippets()
                ? "- [kind:${1|" + kinds + "|}] [area:${2:name}] $0"
                : "- [kind:decision] [area:general] ");
    item.setInsertTextFormat(
        client.takesSnippets() ? InsertTextFormat.Snippet : InsertTextFormat.PlainText);
    item.setFilterText(typed.replaceAll("[a-z]", "") + "entry");
    item.setDetail("A tagged entry");
  }

  private void code(String typed) {
    Matcher symbol = SYMBOL.matcher(typed);
    if (!symbol.matches()) {
      paths("", typed);
      return;
    }
    Disk disk = subject.snapshot().disk();
    Stream.concat(
            Stream.of("", PathText.folder(subject.file().path()))
                .map(base -> PathText.join(base, symbol.group(1))),
            disk.endingIn(symbol.group(1)).stream())
        .filter(path -> subject.snapshot().exists(path) && !disk.workTree().isIgnored(path, false))
        .findFirst()
        .flatMap(path -> subject.evidence().source(subject.snapshot(), path))
        .ifPresent(
            source -> {
              var seen = new HashSet<String>();
              source.outline().declarations().stream()
                  .filter(declaration -> seen.add(declaration.name()))
                  .forEach(
                      declaration ->
                          add(
                                  declaration.name(),
                                  icon(declaration.sort()),
                                  symbol.group(2),
                                  0,
                                  declaration.name())
                              .setDetail("lines " + declaration.lines()));
            });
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
  private void paths(String base, String typed) {
    if (typed.contains(" ") || typed.contains(":")) {
      return;
    }
    incomplete = true;
    String lead = typed.substring(0, typed.lastIndexOf('/') + 1);
    String start = typed.substring(lead.length()).toLowerCase(Locale.ROOT);
    String folder = PathText.join(base, lead);
    SortedSet<String> below = subject.snapshot().disk().workTree().below(folder);
    int skip = folder.isEmpty() ? 0 : folder.length() + 1;
    Stream<String> steps =
        below.stream()
            .map(
                path ->
                    path.substring(
                        skip,
                        path.indexOf('/', skip) < 0 ? path.length() : path.indexOf('/', skip) + 1))
            .filter(step -> step.toLowerCase(Locale.ROOT).startsWith(start));
    Stream<String> named =
        lead.isEmpty() && !start.isEmpty()
            ? below.stream()
                .filter(
                    path ->
                        path.regionMatches(
                            true, path.lastIndexOf('/') + 1, start, 0, start.length()))
                .map(path -> path.substring(skip))
            : Stream.empty();
    Stream.concat(steps, named)
        .distinct()
        .limit(MOST_PATHS)
        .forEach(
            path -> {
              CompletionItem item =
                  add(
                      lead + path,
                      path.endsWith("/") ? CompletionItemKind.Folder : CompletionItemKind.File,
                      typed,
                      0,
                      lead + path);
              item.setFilterText(
                  path.toLowerCase(Locale.ROOT).startsWith(start)
                      ? lead + path
                      : PathText.name(path));
            });
  }

  /**
   * An item that replaces what was {@code typed} and so many characters after the cursor. Items
   * keep their order.
   */
  private CompletionItem add(
      String label, CompletionItemKind kind, String typed, int following, String text) {
    var item = new CompletionItem(label);
    item.setKind(kind);
    item.setSortText(String.valueOf(1_000_000 + items.size()));
    item.setTextEdit(
        Either.forLeft(
            new TextEdit(
                mapper.range(new Span(cursor - typed.length(), cursor + following)), text)));
    items.add(item);
    return item;
  }
}
