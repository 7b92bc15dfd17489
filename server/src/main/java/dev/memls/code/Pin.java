package dev.memls.code;

import static java.util.stream.Collectors.joining;

import dev.memls.text.Decoded;
import dev.memls.text.Sha256;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.List;

/**
 * The hash that ties a citation to text. docs/evidence.md defines it; stored pins depend on every
 * detail.
 */
public final class Pin {
  private Pin() {}

  public static String of(List<String> lines) {
    return Sha256.of(lines.stream().map(Pin::bare).collect(joining("\n"))).substring(0, 8);
  }

  /**
   * A file's text as a pin sees it: each invalid byte is its Latin-1 character, and the rest is
   * decoded as usual. Stored pins depend on this, and no charset does it.
   */
  public static String textOf(Decoded file) {
    if (file.damage().isEmpty()) {
      return file.content();
    }
    CharsetDecoder decoder = file.encoding().charset().newDecoder();
    ByteBuffer in = file.damagedBytes().duplicate();
    CharBuffer out = CharBuffer.allocate(in.remaining());
    for (CoderResult result = decoder.decode(in, out, true);
        result.isError();
        result = decoder.decode(in, out, true)) {
      for (int i = 0; i < result.length(); i++) {
        out.put((char) Byte.toUnsignedInt(in.get()));
      }
    }
    return out.flip().toString();
  }

  /** A line without leading and trailing spaces, tabs and CR. Other white space counts. */
  static String bare(String line) {
    int start = 0;
    int end = line.length();
    while (start < end && isPadding(line.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(line.charAt(end - 1))) {
      end--;
    }
    return line.substring(start, end);
  }

  private static boolean isPadding(char c) {
    return c == ' ' || c == '\t' || c == '\r';
  }
}
