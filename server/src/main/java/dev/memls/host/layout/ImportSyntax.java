package dev.memls.host.layout;

import java.util.regex.Pattern;

/**
 * Which {@code @path} an agent takes for an import.
 *
 * @param hops how far it follows an import within an import
 * @param before matches what may stand between the last white space and the {@code @}
 * @param after matches what may stand between the path and the next white space
 */
public record ImportSyntax(int hops, Pattern before, Pattern after) {
  public static final ImportSyntax NONE = of(0, "(?!)", "(?!)");

  public static ImportSyntax of(int hops, String before, String after) {
    return new ImportSyntax(hops, Pattern.compile(before), Pattern.compile(after));
  }
}
