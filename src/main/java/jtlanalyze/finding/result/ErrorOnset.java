package jtlanalyze.finding.result;

import java.util.Optional;
import jtlanalyze.model.TimeRange;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import jtlanalyze.text.TimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * A significant increase of the error rate.
 *
 * @param timeRange extends to the end of the test unless {@code hasEnded}
 * @param isFirstFailure whether no request failed before {@code timeRange}
 * @param threadCount at the start of {@code timeRange}; 0 if unknown
 * @param errorPercent within {@code timeRange}
 * @param referenceErrorPercent outside {@code timeRange}
 * @param originLabel the label that failed first; null if no label dominates
 * @param topFailingLabel null if there is an {@code originLabel}, or if too many failures are
 *     outside {@code timeRange}
 */
public record ErrorOnset(
    TimeRange timeRange,
    boolean hasEnded,
    boolean isFirstFailure,
    int threadCount,
    double errorPercent,
    double referenceErrorPercent,
    @Nullable String originLabel,
    @Nullable TopFailingLabel topFailingLabel)
    implements Finding {

  @Override
  public Optional<TimeRange> findTimeRange() {
    return Optional.of(timeRange);
  }

  @Override
  public String getChartName() {
    return "errors-over-time";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return (isFirstFailure ? "Errors began at " : "Errors rose at ")
        + formatter.formatInstant(timeRange.startMs())
        + (threadCount > 0 ? " with " + NumberFormatter.formatCount(threadCount, "thread") : "")
        + (originLabel == null
            ? ", on several labels"
            : ", first on " + TextSanitizer.quoteValue(originLabel))
        + ": "
        + NumberFormatter.formatPercent(errorPercent)
        + " of "
        + formatter.getSampleNoun()
        + "s failed "
        + (hasEnded
            ? "for " + TimeFormatter.formatDuration(timeRange.getDurationMs())
            : "from then on")
        + (referenceErrorPercent > 0
            ? ", against "
                + NumberFormatter.formatPercent(referenceErrorPercent)
                + (hasEnded ? " otherwise" : " before")
            : "")
        + (topFailingLabel == null
            ? ""
            : ". The label with the most failures was " + topFailingLabel.formatValues())
        + ".";
  }
}
