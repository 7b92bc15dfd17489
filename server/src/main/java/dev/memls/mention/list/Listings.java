package dev.memls.mention.list;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.memls.memo.Batch;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.block.CodeBlock;
import dev.memls.memory.block.DirectoryTree;
import dev.memls.memory.block.ShellScript;
import dev.memls.platform.Limits;
import dev.memls.text.ShellLine;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the lists of a file: in trees, bullets, tables, shell blocks and sentences. */
public final class Listings {
  /** What leads a bullet or fills a cell: code, bold or linked text, or a word that is set off. */
  private static final Pattern LEAD =
      Pattern.compile(
          "[^\\w`*\\[/.]{0,4}+((?:\\*\\*)?\\[?`([^`]++)`(?:]\\([^)]*+\\))?(?:\\*\\*)?|\\*\\*([^*]++)\\*\\*"
              + "|\\[([^]]++)]\\([^)]*+\\)|([\\w./-]++)(?=\\s*+(?:$|[:(–—]|- )))");

  private static final Pattern CELL = Pattern.compile("(?:\\\\.|[^|\\\\])++");
  private static final Pattern WORD = Pattern.compile("\\S++");
  private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][\\w:-]*+");
  private static final int MOST_COLUMNS = 3;
  private static final int LEAD_CHARS = 200;

  private final MemoryFile file;
  private final List<Listing> found = new ArrayList<>();

  private Listings(MemoryFile file) {
    this.file = file;
  }

  public static List<Listing> in(MemoryFile file) {
    var listings = new Listings(file);
    List<Entry> passages = file.passages().stream().filter(entry -> !entry.isCrowded()).toList();
    Batch.map(passages, entry -> within(file, entry)).forEach(listings.found::addAll);
    siblings(passages).forEach(listings::readSiblings);
    listings.found.addAll(TaskListings.in(file, passages));
    return listings.found;
  }

  private static List<Listing> within(MemoryFile file, Entry entry) {
    var listings = new Listings(file);
    if (entry.shape() == Entry.Shape.CODE) {
      listings.readBlock(entry);
    } else if (entry.isFact()) {
      listings.readRuns(entry, entry.fact());
    }
    return listings.found;
  }

  /** The bullets of each list, and the rows of each table. A tagged entry stands by itself. */
  private static List<List<Entry>> siblings(List<Entry> passages) {
    var lists = new ArrayList<List<Entry>>();
    var open = new TreeMap<Integer, List<Entry>>();
    for (Entry entry : passages) {
      int depth = entry.shape() == Entry.Shape.HEADING ? 0 : entry.depth();
      open.tailMap(depth, false).clear();
      List<Entry> list = open.remove(depth);
      if ((entry.shape() == Entry.Shape.BULLET && !entry.hasTags())
          || entry.shape() == Entry.Shape.ROW) {
        if (list == null || list.get(0).shape() != entry.shape()) {
          list = new ArrayList<>();
          lists.add(list);
        }
        list.add(entry);
        open.put(depth, list);
      }
    }
    // Over half of a list must be items, so a longer one has too many.
    return lists.stream()
        .filter(list -> list.size() > 1 && list.size() <= 2 * Limits.LISTED_NAMES)
        .toList();
  }

  private void readSiblings(List<Entry> list) {
    var whole = new Span(list.get(0).span().start(), list.get(list.size() - 1).whole().end());
    var taken = new HashSet<Span>();
    for (int column = 0;
        column < (list.get(0).shape() == Entry.Shape.ROW ? MOST_COLUMNS : 1);
        column++) {
      int wanted = column;
      List<Item> items =
          list.stream()
              .flatMap(
                  entry ->
                      cells(entry)
                          .skip(wanted)
                          .limit(1)
                          .flatMap(cell -> leading(entry, cell).stream()))
              .toList();
      if (items.size() * 2 > list.size()) {
        add(Listing.Form.LINES, items, leadOf(list.get(0)), whole);
        taken.addAll(items.stream().map(Item::span).toList());
      }
    }
    // As in "**The server** (`cmd/server/`)".
    List<Item> cited =
        list.stream()
            .flatMap(entry -> firstPath(entry).stream())
            .filter(item -> !taken.contains(item.span()))
            .toList();
    if (cited.size() * 2 > list.size()) {
      add(Listing.Form.LINES, cited, leadOf(list.get(0)), whole);
    }
  }

  private static Optional<Item> firstPath(Entry entry) {
    return entry.codeSpans().stream()
        .limit(1)
        .flatMap(
            code -> Item.of(entry, code, new Span(code.start() - 1, code.end() + 1), true).stream())
        .filter(Item::isPath)
        .findFirst();
  }

  private static Stream<Span> cells(Entry entry) {
    return entry.shape() == Entry.Shape.ROW
        ? CELL.matcher(entry.source(entry.fact()))
            .results()
            .map(cell -> Span.of(cell, 0).shift(entry.fact().start()))
        : Stream.of(entry.fact());
  }

  private static Optional<Item> leading(Entry entry, Span text) {
    Matcher lead = LEAD.matcher(entry.source(text));
    if (!lead.lookingAt()) {
      return Optional.empty();
    }
    int group =
        IntStream.rangeClosed(2, lead.groupCount())
            .filter(each -> lead.start(each) >= 0)
            .findFirst()
            .orElseThrow();
    return Item.of(
        entry,
        Span.of(lead, group).shift(text.start()),
        Span.of(lead, 1).shift(text.start()),
        group == 2);
  }

  private Span leadOf(Entry first) {
    return file.document().contextOf(first).stream()
        .map(Entry::fact)
        .max(comparingInt(Span::start))
        .orElse(Span.at(first.span().start()));
  }

  private void readRuns(Entry passage, Span text) {
    int from = passage.fact().start();
    for (Runs.Run run : Runs.in(passage, text)) {
      int start = run.whole().start();
      add(
          Listing.Form.RUN,
          run.items(),
          new Span(Math.max(from, start - LEAD_CHARS), start),
          run.whole());
    }
  }

  private void readBlock(Entry block) {
    CodeBlock code = CodeBlock.of(block);
    List<DirectoryTree.Node> tree = DirectoryTree.in(code);
    if (tree.isEmpty()) {
      add(Listing.Form.LINES, commands(block, code), leadOf(block), block.span());
      block.parts().stream()
          .filter(line -> line.shape() == Entry.Shape.LINE)
          .forEach(line -> readRuns(line, line.fact()));
      return;
    }
    var byParents = new LinkedHashMap<List<String>, List<Item>>();
    for (DirectoryTree.Node node : tree) {
      Entry line = block.partAt(node.span().start());
      Item.of(line, node.span(), node.span(), true)
          .map(item -> item.below(String.join("/", node.parents())))
          .ifPresent(byParents.computeIfAbsent(node.parents(), same -> new ArrayList<>())::add);
      readRuns(line, new Span(node.span().end(), Math.max(node.span().end(), line.span().end())));
    }
    for (List<Item> items : byParents.values()) {
      if (!items.isEmpty()) {
        Entry first = items.get(0).passage();
        // The line after the last may say that there are more.
        int below = file.text().lineOf(items.get(items.size() - 1).passage().whole().end()) + 1;
        add(
            Listing.Form.TREE,
            items,
            leadOf(first),
            new Span(first.span().start(), file.text().lineEnd(below)));
      }
    }
  }

  /** Each command of a shell block that has a line to itself. */
  private static List<Item> commands(Entry block, CodeBlock code) {
    return ShellScript.in(code).stream()
        .filter(step -> step.command().words().size() > 1)
        .map(
            step -> {
              List<ShellLine.Word> words = step.command().words();
              Span span =
                  new Span(words.get(0).span().start(), words.get(words.size() - 1).span().end())
                      .shift(step.offset());
              return new Item(block.source(span), "", span, span, true, block.partAt(span.start()));
            })
        .toList();
  }

  private void add(Listing.Form form, List<Item> items, Span lead, Span whole) {
    Map<String, List<Item>> byProgram =
        items.stream()
            .collect(
                groupingBy(
                    item ->
                        item.isCode() && item.name().contains(" ")
                            ? item.name().split(" ", 2)[0]
                            : "",
                    LinkedHashMap::new,
                    toList()));
    byProgram
        .values()
        .removeIf(
            same ->
                same.stream()
                    .anyMatch(
                        item -> TaskListings.runsTask(List.of(item.name().split(" ++", -1)))));
    byProgram.forEach(
        (program, same) ->
            Listing.of(file, form, program.isEmpty() ? same : subcommands(same), lead, whole)
                .forEach(found::add));
  }

  /** Of commands of one program, the first word in which they differ. */
  private static List<Item> subcommands(List<Item> commands) {
    List<List<MatchResult>> words =
        commands.stream().map(command -> WORD.matcher(command.name()).results().toList()).toList();
    int at = 1;
    while (wordsAt(words, at).size() == 1) {
      at++;
    }
    var items = new ArrayList<Item>();
    for (int i = 0; i < commands.size(); i++) {
      if (at < words.get(i).size() && SUBCOMMAND.matcher(words.get(i).get(at).group()).matches()) {
        items.add(commands.get(i).word(words.get(i).get(at)));
      }
    }
    return items;
  }

  private static Set<String> wordsAt(List<List<MatchResult>> commands, int at) {
    return commands.stream()
        .filter(words -> at < words.size())
        .map(words -> words.get(at).group())
        .collect(toSet());
  }
}
