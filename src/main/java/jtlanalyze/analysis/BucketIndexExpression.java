package jtlanalyze.analysis;

import jtlanalyze.model.TimeBuckets;
import jtlanalyze.store.ColumnExpression;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;
import org.jspecify.annotations.Nullable;

/**
 * The index in {@code buckets} of the time in {@code timeExpression}, or -1 without a timestamp.
 */
record BucketIndexExpression(TimeBuckets buckets, ColumnExpression timeExpression)
    implements ColumnExpression {
  @Override
  public void evaluateRows(RowChunk chunk, long[] bucketIndexes) {
    buckets.findBucketIndexes(chunk.get(timeExpression), chunk.getRowCount(), bucketIndexes);
  }

  // Explicit, because the generated record methods take tens of milliseconds on first use.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BucketIndexExpression expression
        && buckets.equals(expression.buckets)
        && timeExpression.equals(expression.timeExpression);
  }

  @Override
  public int hashCode() {
    return buckets.hashCode() * 31 + timeExpression.hashCode();
  }

  static ColumnExpression ofStartTime(TimeBuckets buckets) {
    return new BucketIndexExpression(buckets, ColumnExpression.START_MS);
  }

  static ColumnExpression ofEndTime(TimeBuckets buckets) {
    return new BucketIndexExpression(buckets, StoredColumn.END_MS);
  }
}
