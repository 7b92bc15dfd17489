package dev.memls.mention.list;

import static java.util.stream.Collectors.joining;

import dev.memls.claim.list.ListedNames;
import dev.memls.claim.list.Member;
import dev.memls.memory.MemoryFile;
import dev.memls.mention.Counts;
import dev.memls.text.Glob;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.wording.Wording;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the text in and around a list says of how much it covers. */
public record ListReach(MemoryFile file, Listing list) {
  private static final Pattern HELPER =
      Pattern.compile("(?i)_.*|utils?|helpers?|common|shared|base|types|constants");
  private static final int NEARBY_LINES = 4;
  private static final int TAIL_CHARS = 24;

  /** Whether it says that there are more. */
  public boolean isOpen() {
    int end = list.whole().end();
    String all = file.text().content();
    String own =
        list.form() == Listing.Form.RUN
            ? all.substring(list.whole().start(), Math.min(all.length(), end + TAIL_CHARS))
                .lines()
                .limit(2)
                .collect(joining(" "))
            : list.whole()
                .in(all)
                .lines()
                .filter(
                    line ->
                        line.matches("\\W*+(?:etc|and|more)?\\W*+(?:\\(.*)?|\\W*(?:\\.\\.\\.|…).*"))
                .collect(joining(" "));
    return Wording.opensList(lead(), own);
  }

  /** Whether it says that it has only those that matter. */
  public boolean isSelection() {
    return Wording.selects(lead());
  }

  private String lead() {
    return list.lead().in(file.text().content());
  }

  /** A list of things leaves out the helpers beside them, and what is told of nearby. */
  public boolean wouldName(Member member) {
    boolean isHelper =
        list.names().spelling() != ListedNames.Spelling.PATHS
            && member.line() == 0
            && HELPER.matcher(member.bare()).matches();
    boolean isInPattern =
        list.items().stream()
            .anyMatch(
                item ->
                    item.name().contains("*")
                        && member.line() == 0
                        && new Glob(item.name()).matches(member.name().replace("/", "")));
    return !isHelper && !isInPattern && !isBeside(member);
  }

  private boolean isBeside(Member member) {
    Text text = file.text();
    int reach = list.form() == Listing.Form.TREE ? 0 : NEARBY_LINES;
    String near =
        text.content()
            .substring(
                text.lineStart(Math.max(0, text.lineOf(list.whole().start()) - reach)),
                text.lineStart(text.lineOf(list.whole().end()) + reach + 1));
    if (list.names().spelling() == ListedNames.Spelling.PATHS || list.names().command() != null) {
      return hasWord(near, member.name());
    }
    // Around a run, the same word is often an item of another.
    String own =
        list.form() == Listing.Form.RUN
            ? list.items().get(0).passage().whole().in(text.content())
            : near;
    String anySpelling =
        member.key().chars().mapToObj(Character::toString).collect(joining("[ _-]?"));
    return hasWord(near, member.name())
        || Pattern.compile("(?i)(?<![a-z])" + anySpelling + "s?(?![a-z])").matcher(own).find();
  }

  /** Whether any part of the file has a member's name, as the code spells it. */
  public boolean isInFile(Member member) {
    return hasWord(file.text().content(), member.name());
  }

  private static boolean hasWord(String text, String name) {
    return text.contains(name)
        && Pattern.compile(
                "(?<![\\w-]|\\w:)"
                    + Pattern.quote(name)
                    + (name.endsWith("/") ? "" : "(?![\\w-]|:\\w)"))
            .matcher(text)
            .find();
  }

  /** Where its lead gives this number of things. */
  public Optional<Span> count(int size) {
    return Counts.in(lead())
        .filter(count -> Counts.valueOf(count.group(1)) == size)
        .map(count -> Span.of(count, 1).shift(list.lead().start()))
        .findFirst();
  }
}
