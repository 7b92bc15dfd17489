package dev.memls.mention.list;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.memls.claim.CommandClaim;
import dev.memls.claim.list.ListedNames;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Limits;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names that stand side by side in a memory file.
 *
 * @param lead what introduces it, where a count may stand
 * @param whole all of its text
 */
public record Listing(Form form, List<Item> items, ListedNames names, Span lead, Span whole) {
  /** How the names are set. */
  public enum Form {
    TREE,
    /** Bullets, rows of a table, or lines of shell. */
    LINES,
    /** In one sentence or remark. */
    RUN
  }

  private static final Pattern WORD = Pattern.compile("[\\w/-]++(?:\\.[\\w/-]++)*+");
  private static final Pattern CODE_LIKE = Pattern.compile(".*(?:_|\\p{Ll}[\\p{Lu}\\d]).*");

  /** One for each folder that the items lie in, if that has enough of them. */
  static Stream<Listing> of(MemoryFile file, Form form, List<Item> items, Span lead, Span whole) {
    if (items.size() > Limits.LISTED_NAMES) {
      return Stream.empty();
    }
    return items.stream()
        .collect(groupingBy(Item::parent, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .flatMap(same -> of(file, form, same, lead, whole, null));
  }

  static Stream<Listing> of(
      MemoryFile file,
      Form form,
      List<Item> items,
      Span lead,
      Span whole,
      @Nullable CommandClaim command) {
    List<String> names = items.stream().map(Item::name).distinct().toList();
    if (names.size()
        < ListedNames.FEWEST - (form == Form.RUN || items.get(0).parent().isEmpty() ? 0 : 1)) {
      return Stream.empty();
    }
    var listed =
        new ListedNames(
            names,
            PathText.folder(file.path()),
            items.get(0).parent(),
            around(file, items.get(0).passage(), lead),
            spelling(form, items),
            command);
    return Stream.of(new Listing(form, items, listed, lead, whole));
  }

  private static ListedNames.Spelling spelling(Form form, List<Item> items) {
    if (form == Form.TREE || isMost(items, Item::isPath)) {
      return ListedNames.Spelling.PATHS;
    } else if (isMost(items, item -> item.isCode() || CODE_LIKE.matcher(item.name()).matches())) {
      return ListedNames.Spelling.CODE;
    }
    return form == Form.RUN ? ListedNames.Spelling.PROSE : ListedNames.Spelling.LABELS;
  }

  private static boolean isMost(List<Item> items, Predicate<Item> wanted) {
    return items.stream().filter(wanted).count() * 2 > items.size();
  }

  /** The words of its lead, and of the nearest heading or bullet above. */
  private static Set<String> around(MemoryFile file, Entry first, Span lead) {
    Stream<String> above =
        file.document().contextOf(first).stream()
            .max(comparingInt(entry -> entry.span().start()))
            .map(Entry::text)
            .stream();
    return Stream.concat(Stream.of(lead.in(file.text().content())), above)
        .flatMap(text -> WORD.matcher(text).results())
        .flatMap(
            word ->
                Stream.concat(
                    Stream.of(PathText.join("", word.group()) + "/")
                        .filter(path -> word.group().contains("/")),
                    Stream.of(word.group().split("/", -1))))
        .collect(toSet());
  }
}
