package dev.memls.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.memo.Derived;
import dev.memls.memo.Lazy;
import dev.memls.memory.Target.Lines;
import dev.memls.secret.Secrets;
import dev.memls.text.Sha256;
import dev.memls.text.Text;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** One version of a cited file, as lines counted from 1. */
public final class Source {
  private final String path;
  private final String content;
  private final List<String> lines;
  private final Lazy<List<String>> bare =
      new Lazy<>(() -> lines().stream().map(Pin::bare).toList());
  private final Lazy<Outline> outline = new Lazy<>(() -> Outline.of(this));
  private final Lazy<List<String>> masked = new Lazy<>(() -> split(Secrets.mask(content())));
  private final Lazy<Text> uncommented =
      new Lazy<>(() -> new Text(Comments.blanked(path(), content())));
  private final Lazy<List<String>> uncommentedLines =
      new Lazy<>(() -> split(uncommented().content()));
  private final Derived derived = new Derived();
  private final Map<Integer, int[]> windowPins = new ConcurrentHashMap<>();

  public Source(String path, String content) {
    this.path = path;
    this.content = content;
    this.lines = split(content);
  }

  /**
   * Lines end at LF, as for git and the parsers; at CR only in a file that has no LF. A line is cut
   * out when it is asked for, since of most old versions only a few ever are.
   */
  private static List<String> split(String content) {
    char separator = content.indexOf('\n') < 0 ? '\r' : '\n';
    IntStream.Builder found = IntStream.builder();
    for (int start = 0; start < content.length(); ) {
      int end = content.indexOf(separator, start);
      start = (end < 0 ? content.length() : end) + 1;
      found.add(start - 1);
    }
    int[] ends = found.build().toArray();
    return new AbstractList<>() {
      @Override
      public String get(int line) {
        int start = line == 0 ? 0 : ends[line - 1] + 1;
        return content.substring(
            start,
            ends[line] > start && content.charAt(ends[line] - 1) == '\r'
                ? ends[line] - 1
                : ends[line]);
      }

      @Override
      public int size() {
        return ends.length;
      }
    };
  }

  /** Lines of a file of which nothing else is known. */
  public static Excerpt excerptOf(String path, List<String> lines) {
    return new Excerpt(
        new Source(path, String.join("\n", lines) + "\n"), List.of(new Lines(1, lines.size())));
  }

  public String path() {
    return path;
  }

  public String content() {
    return content;
  }

  List<String> lines() {
    return lines;
  }

  /** The lines as a pin sees them. */
  public List<String> bare() {
    return bare.get();
  }

  /**
   * The lines with secrets masked. The whole file is scanned, since a key's header may lie outside
   * an excerpt.
   */
  List<String> masked() {
    return masked.get();
  }

  /** The text with spaces in place of its comments. */
  public Text uncommented() {
    return uncommented.get();
  }

  public List<String> uncommentedLines() {
    return uncommentedLines.get();
  }

  /** The cache for what depends on this text alone. */
  public Derived derived() {
    return derived;
  }

  public int lineCount() {
    return lines.size();
  }

  public Outline outline() {
    return outline.get();
  }

  /** Empty if the file has no such lines. */
  public Optional<Excerpt> excerpt(Lines range) {
    return range.first() >= 1 && range.count() >= 1 && range.last() <= lines.size()
        ? Optional.of(new Excerpt(this, List.of(range)))
        : Optional.empty();
  }

  /** Every place at which these bare lines stand. */
  public List<Excerpt> find(List<String> wanted) {
    return windows(
        wanted.size(),
        start ->
            bare().get(start).equals(wanted.get(0))
                && bare().subList(start, start + wanted.size()).equals(wanted));
  }

  /**
   * Every run of {@code count} lines that has this pin: the way to find text of which only the pin
   * is left.
   */
  public List<Excerpt> find(String pin, int count) {
    int[] pins = windowPins.computeIfAbsent(count, this::pinEveryWindow);
    int wanted = Integer.parseUnsignedInt(pin, 16);
    return windows(count, start -> pins[start] == wanted);
  }

  private int[] pinEveryWindow(int count) {
    List<String> bare = bare();
    byte[] joined = String.join("\n", bare).getBytes(UTF_8);
    int[] starts = new int[bare.size() + 1];
    for (int line = 0; line < bare.size(); line++) {
      starts[line + 1] = starts[line] + bare.get(line).getBytes(UTF_8).length + 1;
    }
    MessageDigest digest = Sha256.digest();
    return IntStream.rangeClosed(0, bare.size() - count)
        .map(
            start -> {
              digest.update(joined, starts[start], starts[start + count] - 1 - starts[start]);
              return ByteBuffer.wrap(digest.digest()).getInt();
            })
        .toArray();
  }

  private List<Excerpt> windows(int count, IntPredicate matches) {
    var found = new ArrayList<Excerpt>();
    for (int start = 0; start + count <= lines.size(); start++) {
      if (matches.test(start)) {
        found.add(new Excerpt(this, List.of(new Lines(start + 1, start + count))));
      }
    }
    return found;
  }
}
