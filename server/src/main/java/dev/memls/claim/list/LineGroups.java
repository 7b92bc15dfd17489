package dev.memls.claim.list;

import dev.memls.code.Source;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names of a file that stand side by side, in any language: their lines share an enclosing
 * line, an indentation and what comes before the name.
 */
record LineGroups(List<Group> all) {
  /**
   * @param form what their lines have in common
   * @param owner the enclosing line, if there is one
   */
  record Group(String form, String owner, List<Member> members) {}

  private record Key(int owner, int indent, String form) {}

  private record Open(int line, int indent) {}

  private static final Pattern NAME =
      Pattern.compile("[\"']([\\w/-][\\w/:{}<>.-]*+)[\"']|(\\p{L}[\\w-]*+)");
  private static final Pattern RUN =
      Pattern.compile(
          "(?:[\"'][\\w.-]++[\"'] ?[,|] ?){2,}+[\"'][\\w.-]++[\"']|(?<=>)(?:[\\w.-]++;){2,}+[\\w.-]++(?=<)");
  private static final Pattern IN_RUN = Pattern.compile("([\\w.-]++)");
  private static final Pattern SAYS_NOTHING =
      Pattern.compile(
          "async |\\(\\w++ \\*?\\w++\\) (?=$)|(?i:get|post|put|patch|delete)(?=\\w*+\\()");
  private static final Pattern IMPORT = Pattern.compile("(?:import|from|use|using|require)\\b");
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\w[_-])|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern DECORATOR = Pattern.compile("@[\\w.]++");

  /** A name that comes later in its line is used there, and not introduced. */
  private static final int FIRST_NAMES = 5;

  private static final int LONGEST_LINE = 300;

  static LineGroups in(Source source) {
    return source.derived().get(LineGroups.class, () -> read(source));
  }

  private static LineGroups read(Source source) {
    List<String> lines = source.uncommentedLines();
    var groups = new LinkedHashMap<Key, Map<String, Member>>();
    var open = new ArrayDeque<Open>();
    String decorator = "";
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at).strip();
      if (line.length() > LONGEST_LINE || line.chars().noneMatch(Character::isLetter)) {
        continue;
      }
      // The header of a section encloses lines that are not indented.
      int indent =
          line.matches("\\[[^=]*+") && lines.get(at).startsWith("[")
              ? -1
              : lines.get(at).indexOf(line);
      while (!open.isEmpty() && open.getLast().indent >= indent) {
        open.removeLast();
      }
      int owner = open.isEmpty() ? -1 : open.getLast().line;
      if (!IMPORT.matcher(line).lookingAt()
          && (owner < 0 || !IMPORT.matcher(lines.get(owner)).lookingAt())) {
        Matcher run = RUN.matcher(line);
        boolean isRun = run.find();
        Stream<MatchResult> names =
            isRun
                ? IN_RUN.matcher(line).region(run.start(), run.end()).results()
                : NAME.matcher(line).results().limit(FIRST_NAMES);
        for (MatchResult found : names.toList()) {
          String name = found.group(found.group(1) == null ? 2 : 1);
          Key key =
              isRun ? new Key(at, 0, "run") : new Key(owner, indent, decorator + form(line, found));
          groups
              .computeIfAbsent(key, same -> new LinkedHashMap<>(2))
              .putIfAbsent(name, new Member(name, name, source.path(), at + 1));
        }
      }
      Matcher decorates = DECORATOR.matcher(line);
      decorator =
          !decorates.lookingAt()
              ? ""
              : decorator.isEmpty() && !line.contains("\"") ? decorates.group() : decorator;
      open.add(new Open(at, indent));
    }
    return new LineGroups(
        groups.entrySet().stream()
            .filter(group -> group.getValue().size() > 1)
            .map(
                group ->
                    new Group(
                        group.getKey().form,
                        group.getKey().owner < 0 ? "" : lines.get(group.getKey().owner).strip(),
                        withoutAffix(group.getValue().values())))
            .toList());
  }

  /** Prose leaves out what all the names start or end with. */
  private static List<Member> withoutAffix(Collection<Member> members) {
    List<List<String>> words =
        members.stream().map(member -> List.of(WORD_BREAK.split(member.name(), -1))).toList();
    Predicate<Function<List<String>, String>> isShared =
        word ->
            words.stream().allMatch(name -> name.size() > 1)
                && words.stream().map(word).distinct().count() == 1;
    int head = isShared.test(name -> name.get(0)) ? words.get(0).get(0).length() : 0;
    int tail =
        head == 0 && isShared.test(name -> name.get(name.size() - 1))
            ? words.get(0).get(words.get(0).size() - 1).length()
            : 0;
    return members.stream()
        .map(
            one ->
                new Member(
                    one.name(),
                    one.name().substring(head, one.name().length() - tail),
                    one.path(),
                    one.line()))
        .toList();
  }

  /**
   * Case tells a type from a field, and a statement starts as a field does but goes on otherwise.
   */
  private static String form(String line, MatchResult name) {
    String lead = SAYS_NOTHING.matcher(line.substring(0, name.start())).replaceAll("");
    if (name.group(1) != null) {
      return lead + "\"";
    }
    String after = line.substring(name.end()).replaceFirst("^[ ?]++", "");
    return Character.isUpperCase(line.charAt(name.start()))
        ? lead + "A"
        : lead + "a" + (lead.isEmpty() && !after.isEmpty() ? after.substring(0, 1) : "");
  }
}
