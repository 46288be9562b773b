package jtlanalyze.analysis;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.StoredColumn;

/**
 * A partition of samples into groups, for {@link GroupByAggregator#groupBy}.
 *
 * @param keys identifies each group
 * @param groupIndexExpression the index in {@code keys} of a row, or -1 to skip the row
 */
public record Dimension<K>(List<K> keys, ColumnExpression groupIndexExpression) {
  public static Dimension<LabelKey> ofLabels(FilteredSamples samples) {
    return new Dimension<>(samples.labels(), StoredColumn.LABEL);
  }

  public static Dimension<TimeRange> ofRuns(FilteredSamples samples) {
    return new Dimension<>(
        samples.runs().getTimeRanges(),
        (chunk, runIndexes) -> {
          long[] endMs = chunk.get(StoredColumn.END_MS);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            runIndexes[i] =
                endMs[i] == Sample.NO_TIMESTAMP ? -1 : samples.runs().findRunIndex(endMs[i]);
          }
        });
  }

  /** Groups the failed samples by error. */
  static Dimension<String> ofErrors(FilteredSamples samples) {
    return new Dimension<>(
        samples.errorMessages(),
        StoredColumn.ERROR.mapThroughTable(
            IntStream.range(-1, samples.errorMessages().size()).toArray()));
  }

  /** Groups by a name derived from the origin, such as the thread group. Keys are sorted. */
  public static Dimension<String> ofOrigins(
      FilteredSamples samples, Function<SampleOrigin, String> nameFunction) {
    return ofNames(samples.origins().stream().map(nameFunction).toList(), StoredColumn.ORIGIN);
  }

  /** Groups by {@code namesById[idExpression]}. Keys are sorted, and equal names are one group. */
  public static Dimension<String> ofNames(List<String> namesById, ColumnExpression idExpression) {
    List<String> keys = namesById.stream().sorted().distinct().toList();
    return new Dimension<>(
        keys,
        idExpression.mapThroughTable(
            namesById.stream().mapToInt(name -> Collections.binarySearch(keys, name)).toArray()));
  }

  /** Returns this dimension over the rows for which {@code countExpression} is positive. */
  public Dimension<K> restrictTo(ColumnExpression countExpression) {
    return new Dimension<>(
        keys,
        (chunk, values) -> {
          long[] groupIndexes = chunk.get(groupIndexExpression);
          long[] sampleCounts = chunk.get(countExpression);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            values[i] = sampleCounts[i] > 0 ? groupIndexes[i] : -1;
          }
        });
  }

  /**
   * Returns the pairs of a key of this dimension and one of {@code other}, which varies fastest.
   */
  public <L> Dimension<Map.Entry<K, L>> crossWith(Dimension<L> other) {
    int otherCount = other.keys.size();
    return new Dimension<>(
        keys.stream()
            .flatMap(key -> other.keys.stream().map(otherKey -> Map.entry(key, otherKey)))
            .toList(),
        (chunk, values) -> {
          long[] indexes = chunk.get(groupIndexExpression);
          long[] otherIndexes = chunk.get(other.groupIndexExpression);
          for (int i = 0, rowCount = chunk.getRowCount(); i < rowCount; i++) {
            values[i] =
                (indexes[i] | otherIndexes[i]) < 0 ? -1 : indexes[i] * otherCount + otherIndexes[i];
          }
        });
  }
}
