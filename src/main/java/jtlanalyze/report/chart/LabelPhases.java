package jtlanalyze.report.chart;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.model.LabelKey;

/** A row of the chart and the table of phases. */
public record LabelPhases(LabelKey label, PhaseTimes phases, double totalMs) {
  /** Lists the entries of {@code phaseTimes} whose value matches {@code predicate}. */
  public static List<LabelPhases> listSlowestFirst(
      Map<LabelKey, PhaseTimes> phaseTimes, Predicate<PhaseTimes> predicate) {
    return phaseTimes.entrySet().stream()
        .filter(entry -> predicate.test(entry.getValue()))
        .map(
            entry ->
                new LabelPhases(
                    entry.getKey(), entry.getValue(), entry.getValue().computeTotalMs()))
        .sorted(LabelPhases::compareSlowestFirst)
        .toList();
  }

  private int compareSlowestFirst(LabelPhases other) {
    int timeComparison = Double.compare(other.totalMs, totalMs);
    return timeComparison != 0 ? timeComparison : label.compareTo(other.label);
  }
}
