package jtlanalyze.stats;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A percentile of a distribution.
 *
 * @param isFloor whether ranks count from the maximum, giving the value that {@code percent} of the
 *     samples equal or exceed
 */
public record Percentile(BigDecimal percent, boolean isFloor) {
  private static final Pattern SYNTAX_PATTERN =
      Pattern.compile("(floor|tp|p)?(\\d{1,3}(?:\\.\\d{1,9})?)%?", Pattern.CASE_INSENSITIVE);

  public static final Percentile P50 = of("50");
  public static final Percentile P90 = of("90");
  public static final Percentile P95 = of("95");
  public static final Percentile P99 = of("99");

  public Percentile {
    percent = percent.stripTrailingZeros();
  }

  /** Parses 99.9, p99.9, tp99.9 or floor99.9; returns null for invalid {@code text}. */
  public static @Nullable Percentile parse(String text) {
    Matcher matcher = SYNTAX_PATTERN.matcher(text.strip());
    if (!matcher.matches()) {
      return null;
    }
    BigDecimal percent = new BigDecimal(matcher.group(2));
    boolean isInRange = percent.signum() > 0 && percent.compareTo(BigDecimal.valueOf(100)) <= 0;
    return isInRange ? new Percentile(percent, "floor".equalsIgnoreCase(matcher.group(1))) : null;
  }

  /** Like {@link #parse}, but throws if {@code text} is invalid. */
  public static Percentile of(String text) {
    return requireNonNull(parse(text), text);
  }

  /** Returns the 1-based rank among {@code sampleCount} samples in ascending order. */
  public long computeRank(long sampleCount) {
    long ceilingRank = computeCeilingRank(sampleCount);
    return isFloor ? sampleCount - ceilingRank + 1 : ceilingRank;
  }

  /** Exact arithmetic: in doubles, 7% of 100 is 7.000000000000001 and rounds up to rank 8. */
  private long computeCeilingRank(long sampleCount) {
    // A report computes dozens of ranks per label, for which BigDecimal is slow.
    if (percent.scale() <= 4 && sampleCount <= Integer.MAX_VALUE) {
      long partsPerMillion = Math.round(percent.doubleValue() * 10_000);
      return (partsPerMillion * sampleCount + 999_999) / 1_000_000;
    }
    BigDecimal fractionalRank = percent.multiply(BigDecimal.valueOf(sampleCount)).movePointLeft(2);
    return fractionalRank.setScale(0, RoundingMode.CEILING).longValueExact();
  }

  /** Whether {@code sampleCount} is so small that this percentile equals the maximum. */
  public boolean needsMoreSamples(long sampleCount) {
    return sampleCount > 0
        && !isFloor
        && percent.doubleValue() < 100
        && computeRank(sampleCount) == sampleCount;
  }

  /** Returns the name used in JSON and gate rules, such as p99.9 or floor99. */
  public String getKey() {
    return (isFloor ? "floor" : "p") + percent.toPlainString();
  }

  /** Returns the column heading, such as TP99.9 or Floor99. */
  public String getHeading() {
    return (isFloor ? "Floor" : "TP") + percent.toPlainString();
  }
}
