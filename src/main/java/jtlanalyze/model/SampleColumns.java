package jtlanalyze.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive samples as one array per component of {@link Sample}, so that reading needs no object
 * per row. The arrays can be longer than {@link #getRowCount}, and {@link #addRows} may replace
 * them.
 */
public final class SampleColumns {
  private static final SampleRole[] ROLES = SampleRole.values();

  public long[] endMs = {};
  public long[] elapsedMs = {};
  public long[] sampleCounts = {};
  public long[] threadIds = {};
  public long[] receivedBytes = {};
  public long[] sentBytes = {};
  public long[] groupThreadCounts = {};
  public long[] totalThreadCounts = {};
  public long[] latencyMs = {};
  public long[] connectMs = {};
  public long[] idleMs = {};
  public long[] relativeLineNumbers = {};
  public byte[] roleOrdinals = {};
  public @Nullable SampleError[] errors = {};
  public final DictionaryColumn<String> labels = new DictionaryColumn<>();
  public final DictionaryColumn<String> responseCodes = new DictionaryColumn<>();
  public final DictionaryColumn<String> threadGroups = new DictionaryColumn<>();
  public final DictionaryColumn<String> hostnames = new DictionaryColumn<>();
  public final DictionaryColumn<ProjectedValues> projectedValues = new DictionaryColumn<>();

  private final List<DictionaryColumn<?>> dictionaryColumns =
      List.of(labels, responseCodes, threadGroups, hostnames, projectedValues);
  private int rowCount;
  private int generation;

  public int getRowCount() {
    return rowCount;
  }

  /** Appends rows whose every column the caller must set. Returns the index of the first. */
  public int addRows(int addedRowCount) {
    int firstRowIndex = rowCount;
    rowCount += addedRowCount;
    if (rowCount > endMs.length) {
      setCapacity(Math.max(rowCount, 2 * endMs.length));
    }
    return firstRowIndex;
  }

  /** Removes the rows from {@code newRowCount} on. */
  public void truncateRows(int newRowCount) {
    rowCount = newRowCount;
  }

  /** Removes all rows, and invalidates each {@link SampleBatch} of them. */
  public void clear() {
    rowCount = 0;
    generation++;
    dictionaryColumns.forEach(DictionaryColumn::startBatch);
  }

  public void addSample(Sample sample) {
    int rowIndex = addRows(1);
    endMs[rowIndex] = sample.endMs();
    elapsedMs[rowIndex] = sample.elapsedMs();
    sampleCounts[rowIndex] = sample.sampleCount();
    threadIds[rowIndex] = sample.threadId();
    receivedBytes[rowIndex] = sample.receivedBytes();
    sentBytes[rowIndex] = sample.sentBytes();
    groupThreadCounts[rowIndex] = sample.groupThreadCount();
    totalThreadCounts[rowIndex] = sample.totalThreadCount();
    latencyMs[rowIndex] = sample.latencyMs();
    connectMs[rowIndex] = sample.connectMs();
    idleMs[rowIndex] = sample.idleMs();
    relativeLineNumbers[rowIndex] = sample.relativeLineNumber();
    roleOrdinals[rowIndex] = (byte) sample.role().ordinal();
    errors[rowIndex] = sample.error();
    labels.setEntry(rowIndex, new DictionaryColumn.Entry<>(sample.label()));
    responseCodes.setEntry(rowIndex, new DictionaryColumn.Entry<>(sample.responseCode()));
    threadGroups.setEntry(rowIndex, new DictionaryColumn.Entry<>(sample.threadGroup()));
    hostnames.setEntry(rowIndex, new DictionaryColumn.Entry<>(sample.hostname()));
    projectedValues.setEntry(rowIndex, new DictionaryColumn.Entry<>(sample.projectedValues()));
  }

  public SampleRole getRole(int rowIndex) {
    return ROLES[roleOrdinals[rowIndex]];
  }

  public Sample createSample(int rowIndex) {
    return new Sample(
        endMs[rowIndex],
        (int) elapsedMs[rowIndex],
        (int) sampleCounts[rowIndex],
        labels.getRowValue(rowIndex),
        getRole(rowIndex),
        responseCodes.getRowValue(rowIndex),
        errors[rowIndex],
        threadGroups.getRowValue(rowIndex),
        threadIds[rowIndex],
        hostnames.getRowValue(rowIndex),
        receivedBytes[rowIndex],
        sentBytes[rowIndex],
        (int) groupThreadCounts[rowIndex],
        (int) totalThreadCounts[rowIndex],
        (int) latencyMs[rowIndex],
        (int) connectMs[rowIndex],
        (int) idleMs[rowIndex],
        relativeLineNumbers[rowIndex],
        projectedValues.getRowValue(rowIndex));
  }

  int getGeneration() {
    return generation;
  }

  private void setCapacity(int capacity) {
    endMs = Arrays.copyOf(endMs, capacity);
    elapsedMs = Arrays.copyOf(elapsedMs, capacity);
    sampleCounts = Arrays.copyOf(sampleCounts, capacity);
    threadIds = Arrays.copyOf(threadIds, capacity);
    receivedBytes = Arrays.copyOf(receivedBytes, capacity);
    sentBytes = Arrays.copyOf(sentBytes, capacity);
    groupThreadCounts = Arrays.copyOf(groupThreadCounts, capacity);
    totalThreadCounts = Arrays.copyOf(totalThreadCounts, capacity);
    latencyMs = Arrays.copyOf(latencyMs, capacity);
    connectMs = Arrays.copyOf(connectMs, capacity);
    idleMs = Arrays.copyOf(idleMs, capacity);
    relativeLineNumbers = Arrays.copyOf(relativeLineNumbers, capacity);
    roleOrdinals = Arrays.copyOf(roleOrdinals, capacity);
    errors = Arrays.copyOf(errors, capacity);
    dictionaryColumns.forEach(column -> column.setCapacity(capacity));
  }
}
