package dev.memls.text;

import dev.memls.platform.Failure;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A file's text without its byte order mark.
 *
 * @param damage offsets at which U+FFFD may stand for bytes that are not text. Writing such a text
 *     back would lose them.
 * @param damagedBytes with such damage, the bytes after the mark
 */
public record Decoded(
    String content, Encoding encoding, List<Integer> damage, ByteBuffer damagedBytes) {
  private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);
  private static final char REPLACEMENT = '\uFFFD';

  public static Decoded of(byte[] bytes) {
    Encoding encoding = Encoding.of(bytes);
    String content = encoding.decode(bytes);
    if (content.indexOf(REPLACEMENT) < 0
        || isBinary(content)
        || Arrays.equals(encoding.encode(content), bytes)) {
      return new Decoded(content, encoding, List.of(), NO_BYTES);
    }
    List<Integer> damage =
        IntStream.range(0, content.length())
            .filter(at -> content.charAt(at) == REPLACEMENT)
            .boxed()
            .toList();
    return new Decoded(
        content, encoding, damage, ByteBuffer.wrap(bytes).position(encoding.markLength()));
  }

  /** For text that needs no decoding, such as an editor's buffer. */
  public static Decoded of(String content) {
    return new Decoded(content, Encoding.UTF8, List.of(), NO_BYTES);
  }

  /** Whether it is no more than its text: sound UTF-8 without a mark. */
  public boolean isPlain() {
    return encoding == Encoding.UTF8 && damage.isEmpty();
  }

  /** The line, from 1, of the first bytes that are not text. */
  public OptionalInt firstDamagedLine() {
    return damage.stream().mapToInt(offset -> new Text(content).lineOf(offset) + 1).findFirst();
  }

  /** The text, or a failure that names the first damaged line of {@code what}. */
  public String intact(String what) {
    if (isBinary()) {
      throw Failure.cannot(
          "Cannot read " + what + ": it is binary, or UTF-16 without a byte order mark.");
    }
    OptionalInt line = firstDamagedLine();
    if (line.isPresent()) {
      throw Failure.cannot(
          "Line " + line.getAsInt() + " of " + what + " has bytes that are not UTF-8.");
    }
    return content;
  }

  /** Whether this is a binary file, for which {@code damage} is not worked out. */
  public boolean isBinary() {
    return isBinary(content);
  }

  /** Git's test: a NUL near the start. */
  private static boolean isBinary(String content) {
    return content.lastIndexOf('\0', 8000) >= 0;
  }
}
