package jtlanalyze.diagnosis.sample;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.store.ChunkAggregator;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.RowChunk;
import jtlanalyze.store.StoredColumn;
import jtlanalyze.store.TextColumn;
import jtlanalyze.text.SecretMasker;

/** Finds the slowest samples of the net total. Of equally slow samples, the first are retained. */
public final class SlowestSampleFinder {
  /** {@code valueAddresses} has one element per {@link TextColumn}. */
  private record Candidate(
      SampleRecord sample, long sequenceNumber, SampleOrigin origin, List<Long> valueAddresses) {}

  private static final Comparator<Candidate> FASTEST_FIRST =
      (a, b) ->
          a.sample.elapsedMs() != b.sample.elapsedMs()
              ? Long.compare(a.sample.elapsedMs(), b.sample.elapsedMs())
              : Long.compare(b.sequenceNumber, a.sequenceNumber);

  private final FilteredSamples samples;
  private final int maxCount;
  private final PriorityQueue<Candidate> candidates = new PriorityQueue<>(FASTEST_FIRST);
  private long thresholdMs = -1;
  private long candidateCount;

  private SlowestSampleFinder(FilteredSamples samples, int maxCount) {
    this.samples = samples;
    this.maxCount = maxCount;
  }

  /** Returns an aggregator of at most {@code maxCount} samples, slowest first. */
  public static ChunkAggregator<List<SampleRecord>> createAggregator(
      FilteredSamples samples, int maxCount) {
    SlowestSampleFinder finder = new SlowestSampleFinder(samples, maxCount);
    return new ChunkAggregator<>(
        finder::addChunk,
        () ->
            finder.candidates.stream()
                .sorted(FASTEST_FIRST.reversed())
                .map(finder::resolveColumnValues)
                .toList());
  }

  private void addChunk(RowChunk chunk) {
    long[] elapsedMs = chunk.get(StoredColumn.ELAPSED_MS);
    for (int i = 0, rowCount = maxCount == 0 ? 0 : chunk.getRowCount(); i < rowCount; i++) {
      if (elapsedMs[i] > thresholdMs && chunk.get(samples.countInNetTotal())[i] > 0) {
        candidates.add(createCandidate(chunk, i));
        if (candidates.size() > maxCount) {
          candidates.remove();
        }
        thresholdMs = candidates.size() == maxCount ? candidates.element().sample.elapsedMs() : -1;
      }
    }
  }

  private Candidate createCandidate(RowChunk chunk, int rowIndex) {
    return new Candidate(
        SampleRecord.fromRow(samples, chunk, rowIndex),
        candidateCount++,
        samples.origins().get((int) chunk.get(StoredColumn.ORIGIN)[rowIndex]),
        samples.textColumns().stream().map(column -> chunk.get(column)[rowIndex]).toList());
  }

  /** A sample variable takes precedence over an {@link OriginColumn} with the same name. */
  private SampleRecord resolveColumnValues(Candidate candidate) {
    Map<String, String> valuesByColumn = new LinkedHashMap<>();
    for (int i = 0; i < candidate.valueAddresses.size(); i++) {
      TextColumn column = samples.textColumns().get(i);
      OriginColumn originColumn = OriginColumn.findByName(column.getName());
      String value =
          originColumn == null || column.isProjected()
              ? column.readValue(candidate.valueAddresses.get(i))
              : originColumn.getValue(candidate.origin);
      valuesByColumn.put(
          column.getName(),
          value.isEmpty() ? "" : SecretMasker.maskNamedValue(column.getName(), value));
    }
    return candidate.sample.withValuesByColumn(valuesByColumn);
  }
}
