package dev.memls.text;

import dev.memls.Failure;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * A file's text without its byte order mark.
 *
 * @param damage offsets at which U+FFFD stands for bytes that are not text. Writing such a text
 *     back would lose them.
 * @param legacy the text with such bytes read as Latin-1, so that two of them still differ
 */
public record Decoded(String content, Encoding encoding, List<Integer> damage, String legacy) {
  private static final char REPLACEMENT = '\uFFFD';

  public static Decoded of(byte[] bytes) {
    Encoding encoding = Encoding.of(bytes);
    int skip = encoding.encode("").length;
    String content = new String(bytes, skip, bytes.length - skip, encoding.charset());
    if (isBinary(content) || content.indexOf(REPLACEMENT) < 0) {
      return new Decoded(content, encoding, List.of(), content);
    }
    CharsetDecoder decoder = encoding.charset().newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, skip, bytes.length - skip);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    var damage = new ArrayList<Integer>();
    var legacy = new StringBuilder();
    int copied = 0;
    for (CoderResult result = decoder.decode(in, out, true);
        result.isError();
        result = decoder.decode(in, out, true)) {
      damage.add(out.position());
      legacy.append(out.array(), copied, out.position() - copied);
      legacy.append(new String(bytes, in.position(), result.length(), StandardCharsets.ISO_8859_1));
      copied = out.position() + 1;
      out.put(REPLACEMENT);
      in.position(in.position() + result.length());
    }
    legacy.append(out.array(), copied, out.position() - copied);
    return new Decoded(out.flip().toString(), encoding, List.copyOf(damage), legacy.toString());
  }

  /** Text that never was bytes, such as an editor's buffer. */
  public static Decoded of(String content) {
    return new Decoded(content, Encoding.UTF8, List.of(), content);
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

  /** The damage in such a file is not worked out. */
  public boolean isBinary() {
    return isBinary(content);
  }

  /** Git's test: a NUL near the start. */
  private static boolean isBinary(String content) {
    return content.lastIndexOf('\0', 8000) >= 0;
  }
}
