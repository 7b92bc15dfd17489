package dev.memls.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** How a file's text was saved, and so how it is written back. */
public enum Encoding {
  UTF8(StandardCharsets.UTF_8, ""),
  UTF8_BOM(StandardCharsets.UTF_8, "\uFEFF"),
  UTF16_LE(StandardCharsets.UTF_16LE, "\uFEFF"),
  UTF16_BE(StandardCharsets.UTF_16BE, "\uFEFF");

  private static final Map<ByteOrderMark, Encoding> BY_MARK =
      Map.of(
          ByteOrderMark.UTF_8,
          UTF8_BOM,
          ByteOrderMark.UTF_16LE,
          UTF16_LE,
          ByteOrderMark.UTF_16BE,
          UTF16_BE);

  private final Charset charset;
  private final String mark;

  Encoding(Charset charset, String mark) {
    this.charset = charset;
    this.mark = mark;
  }

  static Encoding of(byte[] bytes) {
    try (var in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(BY_MARK.keySet().toArray(ByteOrderMark[]::new))
            .get()) {
      return Optional.ofNullable(in.getBOM()).map(BY_MARK::get).orElse(UTF8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isUtf16() {
    return this == UTF16_LE || this == UTF16_BE;
  }

  public Charset charset() {
    return charset;
  }

  int markLength() {
    return mark.getBytes(charset).length;
  }

  String decode(byte[] bytes) {
    return new String(bytes, markLength(), bytes.length - markLength(), charset);
  }

  public byte[] encode(String text) {
    return (mark + text).getBytes(charset);
  }
}
