package jtlanalyze.input.archive;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource.StreamOpener;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleRole;
import jtlanalyze.model.SampleSink;

/**
 * Determines whether a file repeats samples of other files in its directory, as Taurus's error.jtl
 * and trace.jtl do. Samples are compared by a 64-bit hash of time, duration, label and outcome.
 */
public final class DuplicateSampleDetector {
  /** How many samples of a file are also in the recorded files. */
  public enum Overlap {
    NONE,
    PARTIAL,
    COMPLETE
  }

  /** Collects the samples of a file that may be a duplicate. */
  public static final class Candidate implements SampleSink {
    private final LongArrayList hashes = new LongArrayList();
    private final LongArrayList threadIds = new LongArrayList();
    private final LongArrayList startTimesMs = new LongArrayList();
    private final LongArrayList endTimesMs = new LongArrayList();
    private final BitSet transactions = new BitSet();
    private final BitSet failures = new BitSet();

    @Override
    public void accept(SampleBatch batch) {
      SampleColumns samples = batch.getColumns();
      for (int i = 0; i < samples.getRowCount(); i++) {
        // Taurus omits sub-results from kpi.jtl.
        if (samples.getRole(i) != SampleRole.SUB_RESULT) {
          transactions.set(hashes.size(), samples.getRole(i).isTransaction());
          failures.set(hashes.size(), samples.errors[i] != null);
          hashes.add(computeHash(samples, i));
          threadIds.add(samples.threadIds[i]);
          startTimesMs.add(samples.endMs[i] - samples.elapsedMs[i]);
          endTimesMs.add(samples.endMs[i] + samples.idleMs[i]);
        }
      }
    }

    /** Adds to {@code matches} the children of its transactions, which kpi.jtl omits too. */
    private void matchChildren(BitSet matches) {
      BitSet parents = (BitSet) matches.clone();
      parents.and(transactions);
      for (int parentIndex : parents.stream().toArray()) {
        for (int step : new int[] {-1, 1}) {
          for (int i = parentIndex + step; isChild(i, parentIndex) && !parents.get(i); i += step) {
            matches.set(i);
          }
        }
      }
    }

    private boolean isChild(int index, int parentIndex) {
      return index >= 0
          && index < hashes.size()
          && threadIds.get(index) == threadIds.get(parentIndex)
          && startTimesMs.get(index) >= startTimesMs.get(parentIndex)
          && startTimesMs.get(index) <= endTimesMs.get(parentIndex)
          && (failures.get(parentIndex) || !failures.get(index));
    }
  }

  private final Spool spool;
  private final Map<String, List<StreamOpener>> hashBlocksByDirectory = new HashMap<>();

  public DuplicateSampleDetector(Spool spool) {
    this.spool = spool;
  }

  /**
   * Records the counted samples of {@code fileName}, against which later candidates are compared.
   */
  public void recordSamples(String fileName, SampleBatch batch) {
    SampleColumns samples = batch.getColumns();
    ByteBuffer hashes = ByteBuffer.allocate(samples.getRowCount() * Long.BYTES);
    for (int i = 0; i < samples.getRowCount(); i++) {
      hashes.putLong(computeHash(samples, i));
    }
    try {
      hashBlocksByDirectory
          .computeIfAbsent(InputNames.getDirectory(fileName), unused -> new ArrayList<>())
          .add(spool.storeBytes(hashes.array()));
    } catch (IOException e) {
      throw new UserException("cannot write a temporary file", e);
    }
  }

  /** Compares {@code candidate} with the samples recorded in the directory of {@code fileName}. */
  public Overlap measureOverlap(String fileName, Candidate candidate) throws IOException {
    LongIntHashMap recordedCounts = new LongIntHashMap();
    candidate.hashes.iterator().forEachRemaining(hash -> recordedCounts.put(hash.value, 0));
    for (StreamOpener block :
        hashBlocksByDirectory.getOrDefault(InputNames.getDirectory(fileName), List.of())) {
      try (InputStream in = block.openStream()) {
        LongBuffer hashes = ByteBuffer.wrap(in.readAllBytes()).asLongBuffer();
        while (hashes.hasRemaining()) {
          long hash = hashes.get();
          if (recordedCounts.containsKey(hash)) {
            recordedCounts.addTo(hash, 1);
          }
        }
      }
    }
    BitSet matches = new BitSet();
    for (int i = 0; i < candidate.hashes.size(); i++) {
      matches.set(i, recordedCounts.addTo(candidate.hashes.get(i), -1) >= 0);
    }
    candidate.matchChildren(matches);
    if (matches.isEmpty()) {
      return Overlap.NONE;
    }
    return matches.cardinality() == candidate.hashes.size() ? Overlap.COMPLETE : Overlap.PARTIAL;
  }

  private static long computeHash(SampleColumns samples, int rowIndex) {
    long labelAndDuration =
        ((long) samples.labels.getRowValue(rowIndex).hashCode() << 32)
            + samples.elapsedMs[rowIndex];
    return BitMixer.mix64(BitMixer.mix64(labelAndDuration) + samples.endMs[rowIndex]) * 2
        + (samples.errors[rowIndex] == null ? 0 : 1);
  }
}
