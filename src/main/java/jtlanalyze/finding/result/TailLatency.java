package jtlanalyze.finding.result;

import java.util.List;
import jtlanalyze.diagnosis.attribution.RequestPhase;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The labels that dominate the requests above TP99.
 *
 * @param labelNames in descending order of request count above {@code p99Ms}
 * @param percentOfTail the labels' percentage of the requests above {@code p99Ms}
 * @param percentOfRequests the labels' percentage of all requests
 * @param phaseShare null unless there is one label, and it spends most of its time outside the
 *     server
 */
public record TailLatency(
    List<String> labelNames,
    long p99Ms,
    double percentOfTail,
    double percentOfRequests,
    @Nullable PhaseShare phaseShare)
    implements Finding {

  /** The percentage of a label's mean response time that is in {@code phase}. */
  public record PhaseShare(RequestPhase phase, double percent) {}

  @Override
  public String getChartName() {
    return "response-time-percentiles";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return "Tail latency is dominated by "
        + AttributionText.formatNames(labelNames)
        + ": "
        + NumberFormatter.formatFixed(percentOfTail, 0)
        + "% of the "
        + formatter.getSampleNoun()
        + "s over TP99 ("
        + NumberFormatter.formatInteger(p99Ms)
        + " ms), from "
        + AttributionText.formatShare(percentOfRequests)
        + " of all "
        + formatter.getSampleNoun()
        + "s."
        + (phaseShare == null
            ? ""
            : " On average, "
                + AttributionText.formatShare(phaseShare.percent)
                + " of its time is in the "
                + phaseShare.phase
                + " phase.");
  }
}
