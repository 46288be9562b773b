package jtlanalyze.metric;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.TimeRange;

/** Builds a {@link LabelTable} from individual samples. */
public final class LabelTableBuilder {
  private static final long TEST_START_MS = 1_730_260_564_000L;

  private final Map<LabelKey, StatisticsAccumulator> accumulators = new TreeMap<>();
  private final Set<SampleField> columns = EnumSet.allOf(SampleField.class);

  /** Adds a sample that starts {@code offsetMs} after the start of the test. */
  public LabelTableBuilder addSample(
      String label, LabelKind kind, int offsetMs, int elapsedMs, boolean isSuccess) {
    getAccumulator(label, kind)
        .addSample(TEST_START_MS + offsetMs + elapsedMs, elapsedMs, 1, isSuccess, 0, 0);
    return this;
  }

  public LabelTableBuilder addRequestWithoutTimestamp(
      String label, int elapsedMs, boolean isSuccess) {
    getAccumulator(label, LabelKind.REQUEST)
        .addSample(Sample.NO_TIMESTAMP, elapsedMs, 1, isSuccess, 0, 0);
    return this;
  }

  public LabelTableBuilder removeColumn(SampleField column) {
    columns.remove(column);
    return this;
  }

  public List<LabelStatistics> buildRows() {
    return accumulators.entrySet().stream()
        .map(
            entry ->
                new LabelStatistics(
                    entry.getKey().name(),
                    entry.getKey().kind(),
                    entry.getValue().buildStatistics(columns, TimeRange::getDurationMs)))
        .toList();
  }

  public LabelTable build() {
    return LabelTable.ofCompleteTest(buildRows(), columns, TimeRange::getDurationMs);
  }

  private StatisticsAccumulator getAccumulator(String label, LabelKind kind) {
    return accumulators.computeIfAbsent(
        new LabelKey(label, kind), unused -> new StatisticsAccumulator());
  }
}
