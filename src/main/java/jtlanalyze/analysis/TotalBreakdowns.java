package jtlanalyze.analysis;

import java.util.function.Supplier;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ColumnExpression;

/**
 * Total or the net total, by run and by thread group.
 *
 * @param threadGroups by name; empty if there is only one group
 */
public record TotalBreakdowns(Breakdown<TimeRange> runs, Breakdown<String> threadGroups) {
  /**
   * Groups the rows that {@code countExpression} counts, whose statistics {@code totalSupplier}
   * returns.
   */
  static TotalBreakdowns of(
      GroupByAggregator aggregator,
      ColumnExpression countExpression,
      Supplier<SampleStatistics> totalSupplier) {
    Breakdown<String> threadGroups = groupByThreadGroup(aggregator, countExpression);
    Dimension<TimeRange> runs = Dimension.ofRuns(aggregator.samples());
    return new TotalBreakdowns(
        runs.keys().size() > 1
            ? aggregator.groupBy(runs.restrictTo(countExpression))
            : new Breakdown<>(
                runs.keys().stream()
                    .map(run -> new Breakdown.Group<>(run, totalSupplier.get()))
                    .toList()),
        threadGroups);
  }

  private static Breakdown<String> groupByThreadGroup(
      GroupByAggregator aggregator, ColumnExpression countExpression) {
    Dimension<String> threadGroups =
        Dimension.ofOrigins(aggregator.samples(), SampleOrigin::threadGroup);
    Breakdown<String> breakdown =
        threadGroups.keys().size() > 1
            ? aggregator.groupBy(threadGroups.restrictTo(countExpression)).removeEmptyGroups()
            : Breakdown.createEmpty();
    return breakdown.size() > 1 ? breakdown : Breakdown.createEmpty();
  }
}
