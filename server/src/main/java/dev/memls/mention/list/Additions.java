package dev.memls.mention.list;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.memls.claim.list.Member;
import dev.memls.code.CodeFiles;
import dev.memls.memory.Entry;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds names to a list in its own style and order. What they are is left for the writer to say. */
public final class Additions {
  /** An item, and the member that it names. */
  private record Listed(Item item, Member member, int rank) {}

  private static final Pattern SEPARATOR = Pattern.compile("[*`]*+(?::\\**+| ++[-–—:#]++)");
  private static final Pattern LAST_BRANCH = Pattern.compile("[└╰┗`\\\\](?=[─━-]++\\W*+$)");
  private static final Pattern BRANCH = Pattern.compile("[├┣|+](?=[─━-]++\\W*+$)");

  private final Text text;
  private final Listing list;
  private final List<Member> members;
  private final List<Listed> listed = new ArrayList<>();

  /** {@code members} are all of the set, in the code's order. */
  public Additions(Text text, Listing list, List<Member> members) {
    this.members = members;
    this.text = text;
    this.list = list;
    for (Item item : list.items()) {
      IntStream.range(0, members.size())
          .filter(rank -> members.get(rank).isAmong(Set.of(item.key())))
          .findFirst()
          .ifPresent(rank -> listed.add(new Listed(item, members.get(rank), rank)));
    }
  }

  /** A member's name as the list would write it. */
  public String spelt(Member member) {
    return spelt(listed.get(0), member);
  }

  public List<Edit> edits(List<Member> missing) {
    Comparator<Member> asInCode = comparingInt(members::indexOf);
    Comparator<Member> byName = comparing(Member::key);
    Comparator<Member> order =
        Stream.of(asInCode, byName)
            .filter(this::isSortedBy)
            .findFirst()
            .orElse(comparing(missing::contains));
    // By the index of the item that they follow, or -1.
    var byPlace = new TreeMap<Integer, List<Member>>();
    for (Member member : missing.stream().sorted(order).toList()) {
      long before = listed.stream().filter(one -> order.compare(one.member, member) <= 0).count();
      byPlace.computeIfAbsent((int) before - 1, same -> new ArrayList<>()).add(member);
    }
    return byPlace.entrySet().stream()
        .flatMap(
            place ->
                list.form() == Listing.Form.RUN
                    ? inRun(place.getKey(), place.getValue())
                    : asLines(place.getKey(), place.getValue()))
        .toList();
  }

  private boolean isSortedBy(Comparator<Member> order) {
    return IntStream.range(1, listed.size())
        .allMatch(at -> order.compare(listed.get(at - 1).member, listed.get(at).member) <= 0);
  }

  /** Before the last item of "a, b and c" they need no other word. */
  private Stream<Edit> inRun(int after, List<Member> added) {
    Listed last = listed.get(listed.size() - 1);
    boolean joined =
        read(Math.max(0, last.item.marked().start() - 5), last.item.marked().start())
            .matches("(?s).*\\b(?:and|or)\\s");
    boolean remarked =
        read(last.item.marked().end(), Math.min(text.length(), last.item.marked().end() + 2))
            .matches(" \\(|\\?:|:.");
    if (after == listed.size() - 1 && !joined && !remarked) {
      return Stream.of(
          Edit.insert(
              last.item.marked().end(),
              added.stream().map(one -> separator() + marked(last, one)).collect(joining())));
    }
    Listed next = listed.get(Math.min(after + 1, listed.size() - (joined ? 2 : 1)));
    return Stream.of(
        Edit.insert(
            next.item.marked().start(),
            added.stream().map(one -> marked(next, one) + separator()).collect(joining())));
  }

  private String separator() {
    int from = list.items().get(0).marked().end();
    int to = list.items().get(1).marked().start();
    String between = read(from, to);
    return between.matches("[\"']? ?(?:\\\\?\\||[,/+、，]) ?[\"']?") ? between : ", ";
  }

  private Stream<Edit> asLines(int after, List<Member> added) {
    Listed like = listed.get(Math.max(0, after));
    Entry passage = like.item.passage();
    int lineStart = text.lineStart(text.lineOf(like.item.marked().start()));
    String start = read(lineStart, like.item.marked().start());
    Matcher closes = LAST_BRANCH.matcher(start);
    boolean wasLast = list.form() == Listing.Form.TREE && after >= 0 && closes.find();
    String open = wasLast ? closes.replaceFirst(openBranch()) : start;
    var lines = new ArrayList<String>();
    for (Member member : added) {
      boolean isLast = lines.size() == added.size() - 1;
      lines.add(line(like, isLast ? start : open, marked(like, member)));
    }
    String all = String.join(text.newline(), lines);
    if (after < 0) {
      return Stream.of(Edit.insert(text.wholeLines(passage.span()).start(), all + text.newline()));
    }
    Edit insertion =
        Edit.insert(text.lineEnd(text.lineOf(passage.whole().end())), text.newline() + all);
    return wasLast
        ? Stream.concat(reopen(passage, LAST_BRANCH.matcher(start)), Stream.of(insertion))
        : Stream.of(insertion);
  }

  private String openBranch() {
    Item first = list.items().get(0);
    Matcher branch = BRANCH.matcher(read(first.passage().span().start(), first.marked().start()));
    return branch.find() ? branch.group() : "├";
  }

  /** The last branch of a tree is last no more, and a line runs down beside what hangs from it. */
  private Stream<Edit> reopen(Entry passage, Matcher branch) {
    int column = branch.results().findFirst().orElseThrow().start();
    int first = text.lineOf(passage.span().start());
    String open = openBranch();
    return IntStream.rangeClosed(first, text.lineOf(passage.whole().end()))
        .filter(line -> line == first || text.line(line).startsWith(" ", column))
        .mapToObj(
            line ->
                new Edit(
                    new Span(column, column + 1).shift(text.lineStart(line)),
                    line == first ? open : open.charAt(0) < 128 ? "|" : "│"));
  }

  /** A line like that of an item, without what it says of the item. */
  private String line(Listed like, String start, String marked) {
    Entry passage = like.item.passage();
    String rest = read(like.item.marked().end(), passage.fact().end());
    if (passage.shape() == Entry.Shape.ROW) {
      return emptyCells(start) + marked + emptyCells(rest).stripTrailing();
    } else if (passage.shape() != Entry.Shape.BULLET) {
      return passage.isSentence() ? text.newline() + marked : start + marked;
    }
    Matcher separator = SEPARATOR.matcher(rest);
    boolean leads =
        read(passage.fact().start(), like.item.marked().start())
            .chars()
            .noneMatch(Character::isLetter);
    return leads
        ? start + marked + (separator.lookingAt() ? separator.group() : "")
        : read(text.wholeLines(passage.span()).start(), passage.fact().start()) + marked;
  }

  private static String emptyCells(String cells) {
    return cells.replaceAll("(?:\\\\.|[^|\\\\])++", " ");
  }

  /** A member with the folders, backticks or command of an item, and without its arguments. */
  private String marked(Listed like, Member member) {
    Item item = like.item;
    String before = read(item.marked().start(), item.span().start());
    String after = read(item.span().end(), item.marked().end());
    String name = spelt(like, member);
    if (after.contains("](")) {
      return before + name + after.replace(item.name(), name);
    }
    return before
        + name
        + (after.startsWith("(") ? "()" : "")
        + after.replaceFirst("^.*?(?=[:`*\"]*+$)", "");
  }

  private static String spelt(Listed like, Member member) {
    String written = like.item.name();
    if (written.equals(like.member.name()) || CodeFiles.isSource(written)) {
      return member.name();
    } else if (like.member.name().equals(written + "/")) {
      return member.name().replaceFirst("/$", "");
    }
    String bare =
        like.item.key().equals(like.member.key()) ? member.bare() : PathText.stem(member.name());
    return Character.isUpperCase(written.charAt(0)) && !written.equals(like.member.bare())
        ? Stream.of(bare.split("[_-]++", -1))
            .filter(word -> !word.isEmpty())
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(joining())
        : bare;
  }

  private String read(int start, int end) {
    return text.content().substring(start, Math.max(start, end));
  }
}
