package dev.memls.code.manifest.dependency;

import dev.memls.code.manifest.dependency.Dependency.Agreement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares a version in prose with a manifest's, at the precision that the prose has. */
final class Versions {
  private static final String NUMBERS = "(\\d{1,9}+(?:\\.\\d{1,9}+){0,3}+)(?!\\d)";
  private static final Pattern WRITTEN =
      Pattern.compile("(>=|≥|\\^|~[>=]?|==?)? *+[vV]?" + NUMBERS + "(?:\\.[xX*]){0,2}(\\+)?");
  private static final Pattern CLAUSE =
      Pattern.compile(
          "[\\s,]*+([<>=!~^]{0,3}+)\\s*+v?"
              + NUMBERS
              + "(?:[-+.@_][\\w.*+-]*+|(?:a|b|rc)\\d++)?(?![^\\s,])");
  private static final Pattern INTERVAL =
      Pattern.compile("[\\[(]([^,\\])]++)(,)?([^,\\])]*+)([\\])])");

  /**
   * One range of versions.
   *
   * @param open whether it takes later versions too, as {@code >=3.9} and {@code ^3.9} do
   * @param limit the version after {@code <} or {@code <=}; empty if there is none
   */
  private record Range(
      List<Integer> lowest, boolean open, List<Integer> limit, boolean includesLimit) {
    boolean isBelowLimit(List<Integer> version) {
      int order = order(version, limit, Math.max(version.size(), limit.size()));
      return limit.isEmpty() || order < 0 || (order == 0 && includesLimit);
    }
  }

  private Versions() {}

  static Agreement compare(String written, String spec) {
    Matcher prose = WRITTEN.matcher(written.strip());
    if (!prose.matches()) {
      return Agreement.UNKNOWN;
    }
    boolean plain = prose.group(1) == null && prose.group(3) == null;
    List<Agreement> each =
        ranges(spec).stream().map(range -> compare(numbers(prose.group(2)), plain, range)).toList();
    if (each.contains(Agreement.AGREES)) {
      return Agreement.AGREES;
    }
    return each.isEmpty() || each.contains(Agreement.UNKNOWN)
        ? Agreement.UNKNOWN
        : Agreement.DIFFERS;
  }

  private static Agreement compare(List<Integer> version, boolean plain, Range range) {
    int order = order(version, range.lowest, version.size());
    if (order == 0 || (order > 0 && plain && range.open && range.isBelowLimit(version))) {
      return Agreement.AGREES;
    }
    // "18.2" says more than the spec "18" does.
    boolean morePrecise =
        version.size() > range.lowest.size()
            && order(version, range.lowest, range.lowest.size()) == 0;
    return morePrecise ? Agreement.UNKNOWN : Agreement.DIFFERS;
  }

  static Optional<String> corrected(String written, String spec) {
    String text = written.strip();
    Matcher prose = WRITTEN.matcher(text);
    if (!prose.matches()) {
      return Optional.empty();
    }
    return ranges(spec).stream()
        .map(Range::lowest)
        .min((a, b) -> order(a, b, Math.max(a.size(), b.size())))
        .map(
            lowest ->
                lowest.stream()
                    .limit(numbers(prose.group(2)).size())
                    .map(String::valueOf)
                    .collect(Collectors.joining(".")))
        .map(cut -> text.substring(0, prose.start(2)) + cut + text.substring(prose.end(2)));
  }

  /** The alternatives of a spec; none if any of them has no lowest version. */
  private static List<Range> ranges(String spec) {
    List<Optional<Range>> ranges =
        Stream.of(spec.split("\\|\\|?", -1)).map(each -> range(asClauses(each.strip()))).toList();
    return ranges.contains(Optional.<Range>empty())
        ? List.of()
        : ranges.stream().flatMap(Optional::stream).toList();
  }

  /** Rewrites Maven's and NuGet's {@code [1,2)} and npm's {@code 1 - 2} as comparisons. */
  private static String asClauses(String spec) {
    Matcher interval = INTERVAL.matcher(spec);
    if (!interval.matches()) {
      return spec.contains(" - ") ? ">=" + spec.replace(" - ", " <=") : spec;
    }
    String limit =
        interval.group(3).isBlank()
            ? ""
            : (interval.group(4).equals("]") ? " <=" : " <") + interval.group(3).strip();
    return (interval.group(2) == null ? "" : ">=") + interval.group(1).strip() + limit;
  }

  private static Optional<Range> range(String spec) {
    List<Integer> lowest = List.of();
    List<Integer> limit = List.of();
    boolean open = true;
    boolean includesLimit = false;
    Matcher clause = CLAUSE.matcher(spec);
    for (int at = 0; at < spec.length(); at = clause.end()) {
      if (!clause.region(at, spec.length()).lookingAt()) {
        return Optional.empty();
      }
      String operator = clause.group(1);
      List<Integer> version = numbers(clause.group(2));
      if (operator.startsWith("<")) {
        limit = version;
        includesLimit = operator.endsWith("=");
      } else if (!operator.equals("!=")) {
        lowest = order(version, lowest, version.size()) >= 0 ? version : lowest;
        open &= operator.matches(">=?|\\^|~[=>]?");
        limit = operator.matches("\\^|~[=>]?") ? nextBreaking(operator, version) : limit;
      }
    }
    // All zeros stand for any version, or for a commit in Go.
    return lowest.stream().allMatch(number -> number == 0)
        ? Optional.empty()
        : Optional.of(new Range(lowest, open, limit, includesLimit));
  }

  /** What {@code ^1.2.3}, {@code ~1.2.3} and {@code ~=1.2.3} stay below. */
  private static List<Integer> nextBreaking(String operator, List<Integer> version) {
    int last = version.size() - 1;
    int raised =
        switch (operator) {
          case "^" ->
              IntStream.range(0, last).filter(at -> version.get(at) != 0).findFirst().orElse(last);
          case "~" -> Math.min(1, last);
          default -> Math.max(0, last - 1);
        };
    return IntStream.rangeClosed(0, raised)
        .mapToObj(at -> version.get(at) + (at == raised ? 1 : 0))
        .toList();
  }

  private static List<Integer> numbers(String dotted) {
    return Stream.of(dotted.split("\\.", -1)).map(Integer::valueOf).toList();
  }

  /** Compares the first numbers of two versions. A missing number is zero. */
  private static int order(List<Integer> a, List<Integer> b, int precision) {
    return IntStream.range(0, precision)
        .map(i -> Integer.compare(i < a.size() ? a.get(i) : 0, i < b.size() ? b.get(i) : 0))
        .filter(order -> order != 0)
        .findFirst()
        .orElse(0);
  }
}
