package dev.memls.memory.ledger;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.PlainJson;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of {@code .memls.ledger}: a line of JSON for each verified passage. It reads the same in
 * any order and with any line twice, so that a merge may just keep the lines of both sides.
 */
public final class Ledger {
  public static final String FILE = ".memls.ledger";

  private static final int VERSION = 1;
  private static final String HEADER = "{\"memlsLedger\":" + VERSION + "}";
  private static final Pattern ANY_HEADER =
      Pattern.compile("\\{\\s*+\"memlsLedger\"\\s*+:\\s*+(\\d{1,9}+)\\s*+}");
  private static final Pattern MARKER =
      Pattern.compile("(?:<{7,}+|={7,}+|>{7,}+|\\|{7,}+)(?: .*)?");

  public static final Ledger EMPTY = new Ledger("");

  /** A line that cannot be read. */
  public record Fault(Span span, String text, String problem) {
    /** Whether it is git's, and holds nothing. */
    public boolean isMarker() {
      return MARKER.matcher(text).matches();
    }
  }

  private final Map<String, List<LedgerLine>> byPassage = new HashMap<>();
  private final Map<String, LedgerLine> byText = new HashMap<>();
  private final IdentityHashMap<LedgerLine, String> texts = new IdentityHashMap<>();
  private final List<Fault> faults = new ArrayList<>();
  private final String newline;
  private boolean isNewer;

  public Ledger(String content) {
    this(content, Map.of());
  }

  /** A changeset writes the ledger once for each confirmation, so only new lines are parsed. */
  public Ledger edited(String content) {
    return new Ledger(content, byText);
  }

  private Ledger(String content, Map<String, LedgerLine> known) {
    var text = new Text(content);
    this.newline = text.newline();
    for (int line = 0; line < text.lineCount(); line++) {
      String written = text.line(line).strip();
      LedgerLine same = known.get(written);
      if (same == null) {
        read(written, text.lineSpan(line));
      } else {
        keep(written, same);
      }
    }
    if (isNewer) {
      byPassage.clear();
      faults.removeIf(fault -> !ANY_HEADER.matcher(fault.text).matches());
    }
  }

  private void read(String line, Span span) {
    Matcher header = ANY_HEADER.matcher(line);
    if (header.matches() && Integer.parseInt(header.group(1)) > VERSION) {
      isNewer = true;
      faults.add(
          new Fault(
              span, line, "A later memls wrote this ledger, so it is not read. Update memls."));
    } else if (MARKER.matcher(line).matches()) {
      faults.add(
          new Fault(
              span,
              line,
              "This is a conflict marker. The lines of both sides count, and \"memls check --fix\" takes the markers out."));
    } else if (!line.isEmpty() && !header.matches()) {
      parse(line)
          .ifPresentOrElse(
              read -> keep(line, read),
              () ->
                  faults.add(
                      new Fault(
                          span,
                          line,
                          "This line is damaged, so its passage is unverified again. Delete the line.")));
    }
  }

  private void keep(String text, LedgerLine line) {
    byPassage.computeIfAbsent(line.passage(), key -> new ArrayList<>(1)).add(line);
    byText.put(text, line);
    texts.put(line, text);
  }

  private static Optional<LedgerLine> parse(String line) {
    Map<?, ?> fields = PlainJson.object(line);
    var read =
        new LedgerLine(
            textOf(fields.get("passage")),
            textOf(fields.get("file")),
            textOf(fields.get("words")),
            itemsOf(fields.get("evidence")).map(Ledger::evidenceOf).toList(),
            Boolean.TRUE.equals(fields.get("instruction")),
            itemsOf(fields.get("accepted")).map(Ledger::textOf).toList());
    return Optional.of(read)
        .filter(
            any ->
                read.passage().matches("[0-9a-f]{12}")
                    && read.evidence().stream().allMatch(Evidence::isWellFormed));
  }

  private static Evidence evidenceOf(Object json) {
    Map<?, ?> fields = json instanceof Map<?, ?> map ? map : Map.of();
    Function<String, @Nullable String> optional =
        key -> fields.get(key) instanceof String text ? text : null;
    return new Evidence(
        textOf(fields.get("cites")),
        optional.apply("pin"),
        itemsOf(fields.get("entries")).map(Ledger::textOf).toList(),
        optional.apply("constants"),
        optional.apply("nesting"));
  }

  private static String textOf(@Nullable Object json) {
    return json instanceof String text ? text : "";
  }

  private static Stream<?> itemsOf(@Nullable Object json) {
    return json instanceof List<?> items ? items.stream() : Stream.empty();
  }

  public boolean isEmpty() {
    return byPassage.isEmpty();
  }

  /** In an order that does not depend on the file's. */
  public List<LedgerLine> of(String passage) {
    List<LedgerLine> lines = byPassage.getOrDefault(passage, List.of());
    return lines.size() < 2
        ? lines
        : lines.stream().distinct().sorted(comparing(LedgerLine::toString)).toList();
  }

  public Stream<LedgerLine> lines() {
    return byPassage.keySet().stream().flatMap(passage -> of(passage).stream());
  }

  public List<Fault> faults() {
    return List.copyOf(faults);
  }

  /**
   * Its text with other lines. They are in the order of their hashes, so two branches seldom write
   * at one place. Damaged ones stay, for someone to look at.
   */
  public String with(Stream<LedgerLine> lines) {
    if (isNewer) {
      throw Failure.refused("A later memls wrote " + FILE + ". Update memls.");
    }
    Stream<String> damaged = faults.stream().filter(not(Fault::isMarker)).map(Fault::text);
    return Stream.of(
            Stream.of(HEADER),
            lines
                .map(line -> texts.containsKey(line) ? texts.get(line) : Json.compact(line))
                .distinct()
                .sorted(),
            damaged)
        .flatMap(part -> part)
        .collect(joining(newline, "", newline));
  }
}
