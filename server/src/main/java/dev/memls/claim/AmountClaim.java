package dev.memls.claim;

import static java.util.stream.Collectors.joining;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import dev.memls.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The code gives a name an amount, in whatever unit and as whatever product. */
public record AmountClaim(String name, BigDecimal number, Unit unit) implements Claim {
  /** What prose measures in, with the multiples of it that code may count in. */
  public enum Unit {
    KILOBYTES("Ki?B", 1, 1000, 1 << 10),
    MEGABYTES("Mi?B", 1, 1000, 1 << 10, 1_000_000, 1 << 20),
    GIGABYTES("Gi?B", 1, 1000, 1 << 10, 1_000_000_000, 1 << 30),
    MILLISECONDS("ms|milliseconds?", 1),
    SECONDS("s|sec(?:ond)?s?", 1, 1000),
    MINUTES("min(?:ute)?s?", 1, 60, 60_000),
    HOURS("h|hours?", 1, 60, 3600, 3_600_000),
    DAYS("days?", 1, 24, 86_400, 86_400_000);

    private final String written;

    @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
    private final List<BigDecimal> scales;

    Unit(String written, int... scales) {
      this.written = written;
      this.scales = IntStream.of(scales).mapToObj(BigDecimal::valueOf).toList();
    }

    /** A pattern for any of them. */
    public static String any() {
      return Stream.of(values()).map(unit -> unit.written).collect(joining("|", "(?i:", ")"));
    }

    public static Unit of(String word) {
      return Stream.of(values())
          .filter(unit -> word.matches("(?i)" + unit.written))
          .findFirst()
          .orElseThrow();
    }
  }

  /** The sign of an assignment, then numbers that are multiplied, and what stands around them. */
  private static final Pattern ASSIGNED =
      Pattern.compile(
          "[\"']?(?:\\s*+:\\s*+[A-Za-z][\\w:]*+)?\\s*+[:=]{1,2}\\s*+([A-Za-z][\\w.:]*+\\((?:\\w++=)?)?"
              + "(\\d[\\d_]{0,20}+(?:\\.\\d{1,9}+)?(?:[lLuU]?\\s*+(?:\\*\\s*+\\d[\\d_]{0,12}+|<<\\s*+\\d{1,2}+)){0,5}+)"
              + "[lLuU]?((?:\\s*+\\*\\s*+[A-Za-z][\\w.]*+|\\.[a-z]++|\\))?)\\s*+[,;]?\\s*+$");

  private static final Pattern FACTOR = Pattern.compile("(<<\\s*+)?(\\d[\\d.]*+)");
  private static final int MOST_LOOKED_AT = 2000;

  /** {@code form} is what gives the product its unit, such as {@code time.Second}. */
  private record Amount(Occurrence name, BigDecimal product, String form) {}

  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.VALUE;
  }

  private List<Amount> amounts(CodeVersion code) {
    return code.search(name, source -> !CodeFiles.isTest(source.path()))
        .limit(MOST_LOOKED_AT)
        .flatMap(
            found -> {
              Matcher value = ASSIGNED.matcher(found.after());
              return value.matches()
                  ? Stream.of(
                      new Amount(found, product(value.group(2)), value.group(1) + value.group(3)))
                  : Stream.empty();
            })
        .toList();
  }

  private static BigDecimal product(String factors) {
    return FACTOR
        .matcher(factors.replace("_", ""))
        .results()
        .map(
            one ->
                one.group(1) == null
                    ? new BigDecimal(one.group(2))
                    : BigDecimal.valueOf(2).pow(Integer.parseInt(one.group(2))))
        .reduce(BigDecimal.ONE, BigDecimal::multiply);
  }

  private Optional<BigDecimal> scaleOf(Amount amount) {
    return unit.scales.stream()
        .filter(scale -> number.multiply(scale).compareTo(amount.product) == 0)
        .findFirst();
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return amounts(code).stream()
        .filter(amount -> scaleOf(amount).isPresent())
        .map(amount -> amount.name.place())
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    List<Amount> all = amounts(code);
    return all.size() == 1 && scaleOf(all.get(0)).isEmpty();
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Amount now = amounts(change.now()).get(0);
    return amounts(change.before()).stream()
        .filter(old -> old.form.equals(now.form))
        .flatMap(old -> scaleOf(old).stream())
        .findFirst()
        .map(
            scale ->
                changed(
                    now, now.product.divide(scale, MathContext.DECIMAL32).stripTrailingZeros()));
  }

  /** Five minutes are no number of hours that anyone would write. */
  private Breakage changed(Amount now, BigDecimal amount) {
    String next = amount.toPlainString();
    String units = Words.hyphenated(unit);
    return amount.scale() <= 2
        ? Breakage.changed(
            "`%s` is now %s %s, not %s.".formatted(name, next, units, number),
            next,
            next,
            now.name.place())
        : Breakage.changed(
            "`%s` is now %s, which is not %s %s."
                .formatted(name, now.product.toPlainString(), number, units),
            next,
            null,
            now.name.place());
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(name);
  }
}
