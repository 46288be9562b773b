package jtlanalyze.trend;

import java.util.Locale;
import jtlanalyze.comparison.MetricChange;

/**
 * A change of level that is significant and exceeds the tolerance.
 *
 * @param runIndex the 0-based first run of the change
 * @param levels the levels before and after it
 */
public record TrendChange(Type type, int runIndex, MetricChange levels) {
  /** A step occurs between two runs, and drift over several. */
  public enum Type {
    STEP,
    DRIFT;

    public String getKey() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
