package dev.memls.text;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** How a file's text was saved, and so how it is written back. */
public enum Encoding {
  UTF8(StandardCharsets.UTF_8, ""),
  UTF8_BOM(StandardCharsets.UTF_8, "\uFEFF"),
  UTF16_LE(StandardCharsets.UTF_16LE, "\uFEFF"),
  UTF16_BE(StandardCharsets.UTF_16BE, "\uFEFF");

  private final Charset charset;
  private final String mark;

  Encoding(Charset charset, String mark) {
    this.charset = charset;
    this.mark = mark;
  }

  static Encoding of(byte[] bytes) {
    if (bytes.length == 0 || bytes[0] >= 0) {
      return UTF8;
    }
    for (Encoding encoding : List.of(UTF8_BOM, UTF16_LE, UTF16_BE)) {
      byte[] mark = encoding.encode("");
      if (bytes.length >= mark.length
          && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
        return encoding;
      }
    }
    return UTF8;
  }

  Charset charset() {
    return charset;
  }

  public byte[] encode(String text) {
    return (mark + text).getBytes(charset);
  }
}
