package jtlanalyze.live;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.cursors.IntObjectCursor;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.metric.StatisticsAccumulator;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;

/** One {@link StatisticsAccumulator} per label ID that has samples. */
final class LabelAccumulators {
  private final IntObjectHashMap<StatisticsAccumulator> accumulatorsByLabelId =
      new IntObjectHashMap<>();

  StatisticsAccumulator getOrCreateAccumulator(int labelId) {
    StatisticsAccumulator accumulator = accumulatorsByLabelId.get(labelId);
    if (accumulator == null) {
      accumulator = new StatisticsAccumulator();
      accumulatorsByLabelId.put(labelId, accumulator);
    }
    return accumulator;
  }

  /**
   * Returns the statistics by label ID. For the parameters, see {@link
   * StatisticsAccumulator#buildStatistics}.
   */
  Map<Integer, SampleStatistics> computeStatistics(
      Set<SampleField> columns, ToLongFunction<TimeRange> activeMsFunction) {
    Map<Integer, SampleStatistics> statisticsByLabelId = new HashMap<>();
    for (IntObjectCursor<StatisticsAccumulator> cursor : accumulatorsByLabelId) {
      statisticsByLabelId.put(cursor.key, cursor.value.buildStatistics(columns, activeMsFunction));
    }
    return statisticsByLabelId;
  }
}
