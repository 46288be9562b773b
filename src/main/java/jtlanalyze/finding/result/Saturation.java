package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;

/**
 * The load at which throughput stops increasing while response time or the error rate increases.
 *
 * @param timeRange from the first saturated window to the last
 * @param throughput successful net requests per second at {@code threadCount}
 * @param lowLoad the values below {@code threadCount}
 * @param highLoad the values in the upper half of the thread counts above {@code threadCount}
 * @param isQueuing whether response time explains the limit
 * @param isRejecting whether failures explain the limit; at least one of the two is true
 */
public record Saturation(
    TimeRange timeRange,
    int threadCount,
    double throughput,
    LoadLevel lowLoad,
    LoadLevel highLoad,
    boolean isQueuing,
    boolean isRejecting)
    implements Finding {

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public String getChartName() {
    return "throughput-vs-threads";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    String responseTimeText =
        "the mean response time rose from "
            + NumberFormatter.formatSignificant(lowLoad.meanMs())
            + " ms to "
            + NumberFormatter.formatSignificant(highLoad.meanMs())
            + " ms";
    String errorRateText =
        "the error rate rose from "
            + NumberFormatter.formatPercent(lowLoad.errorPercent())
            + " to "
            + NumberFormatter.formatPercent(highLoad.errorPercent());
    return "Saturated at about "
        + NumberFormatter.formatCount(threadCount, "thread")
        + ": throughput stopped rising at "
        + formatter.formatSuccessThroughput(throughput)
        + ". From below that load to "
        + NumberFormatter.formatCount(highLoad.threadCount(), "thread")
        + ", "
        + (isQueuing ? responseTimeText : "")
        + (isQueuing && isRejecting ? " and " : "")
        + (isRejecting ? errorRateText : "")
        + ".";
  }
}
