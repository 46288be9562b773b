package jtlanalyze.diagnosis;

import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.gate.Gate;
import jtlanalyze.gate.GateParser;
import jtlanalyze.text.NumberFormatter;

/**
 * What to diagnose beyond the defaults.
 *
 * @param breakdownColumns the columns to group the net total by
 * @param stepDurationMs the length of fixed load steps; 0 to detect them
 * @param sloRules the rules that a step must meet to count as capacity
 * @param shownColumns the columns whose values are listed with the slowest samples
 * @param targetRates see {@link GateParser#parseTargetRate}
 */
public record DiagnosisOptions(
    List<String> breakdownColumns,
    long stepDurationMs,
    List<Gate> sloRules,
    int slowestCount,
    List<String> shownColumns,
    List<Gate> targetRates) {
  public static final int DEFAULT_SLOWEST_COUNT = 10;
  public static final DiagnosisOptions DEFAULT =
      new DiagnosisOptions(List.of(), 0, List.of(), DEFAULT_SLOWEST_COUNT, List.of(), List.of());

  private static final int MAX_SLOWEST_COUNT = 10_000;

  public DiagnosisOptions {
    if (slowestCount < 0 || slowestCount > MAX_SLOWEST_COUNT) {
      throw new UserException(
          "--slowest takes a number from 0 to "
              + NumberFormatter.formatInteger(MAX_SLOWEST_COUNT)
              + ", not "
              + slowestCount
              + ".");
    }
    breakdownColumns = breakdownColumns.stream().distinct().toList();
    shownColumns = shownColumns.stream().distinct().toList();
    sloRules = List.copyOf(sloRules);
    targetRates = List.copyOf(targetRates);
  }
}
