package jtlanalyze.diagnosis.load;

import java.util.List;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.EvaluationStatus;

/**
 * The net statistics of the requests that started in one period of constant load.
 *
 * @param statistics rates are over the duration of {@code period}
 * @param sloResults the result of each SLO rule for each label in its scope
 */
public record LoadStep(LoadPeriod period, SampleStatistics statistics, List<SloResult> sloResults) {
  /** Returns whether every SLO rule passed; true if there are none. */
  public boolean meetsSlo() {
    return sloResults.stream()
        .allMatch(result -> result.gateResult().status() == EvaluationStatus.PASSED);
  }

  public double computeSuccessThroughput() {
    return statistics.successTimes().getCount() * 1000.0 / (double) period.getDurationMs();
  }
}
