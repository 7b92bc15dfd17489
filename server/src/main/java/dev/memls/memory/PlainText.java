package dev.memls.memory;

import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.LineBreakRendering;
import org.commonmark.renderer.text.TextContentRenderer;

/** Markdown without its markup, for where it would be shown as it is written. */
public final class PlainText {
  private PlainText() {}

  public static String of(String markdown) {
    return TextContentRenderer.builder()
        .lineBreakRendering(LineBreakRendering.SEPARATE_BLOCKS)
        .build()
        .render(Parser.builder().build().parse(markdown));
  }
}
