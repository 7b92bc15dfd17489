package dev.memls;

import static java.util.stream.Collectors.joining;

import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fake secrets, put together at run time so that no scanner finds one in the source. */
public final class Fakes {
  public static final String GITHUB = "gh" + "p_" + of("a36");

  private Fakes() {}

  /**
   * Random characters: {@code a20} is 20 letters and digits, {@code h} hex, {@code u} upper case,
   * {@code l} lower case, {@code d} digits.
   */
  public static String of(String spec) {
    String alphabet =
        switch (spec.charAt(0)) {
          case 'h' -> "0123456789abcdef";
          case 'u' -> "ABCDEFGHJKLMNPQRSTUVWYZ234567";
          case 'l' -> "abcdefghijkmnpqrstuvwyz123456789";
          case 'd' -> "123456789";
          default -> "abcdefghijkmnpqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ123456789";
        };
    var random = new Random(spec.hashCode());
    return IntStream.range(0, Integer.parseInt(spec.substring(1)))
        .mapToObj(i -> String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))))
        .collect(joining());
  }

  /** Fills each {@code {a20}} of a template. */
  public static String fill(String template) {
    return Pattern.compile("\\{([ahuld]\\d+)}")
        .matcher(template)
        .replaceAll(slot -> of(slot.group(1)));
  }
}
