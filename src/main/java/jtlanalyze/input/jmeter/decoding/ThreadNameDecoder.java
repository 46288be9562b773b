package jtlanalyze.input.jmeter.decoding;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceIntMap;
import jtlanalyze.model.DictionaryColumn;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.ThreadIds;

/** Splits thread names into a group name and a numeric suffix. Not thread-safe. */
final class ThreadNameDecoder {
  private static final int MAX_THREAD_NUMBER_PREFIX = 100_000_000;

  /** About 18,000 names. An open-model test starts a thread per arrival. */
  private static final int MAX_CACHE_BYTES = 2 << 20;

  private final DictionaryDecoder groupDecoder;

  /** The index of each name in {@code threadIds} and {@code groupIndexes}. */
  private final ByteSliceIntMap nameIndexes = new ByteSliceIntMap(MAX_CACHE_BYTES);

  private final LongArrayList threadIds = new LongArrayList();
  private final IntArrayList groupIndexes = new IntArrayList();

  ThreadNameDecoder(DictionaryDecoder groupDecoder) {
    this.groupDecoder = groupDecoder;
  }

  void decodeColumn(RowRange rows) {
    DictionaryColumn<String> groups = rows.target().threadGroups;
    if (groupDecoder.bindColumn(groups) || nameIndexes.isFull()) {
      nameIndexes.clear();
      threadIds.elementsCount = 0;
      groupIndexes.elementsCount = 0;
    }
    int[] rowIndexes = groups.getValueIndexes();
    if (rows.lookUpFields(SampleField.THREAD_NAME, nameIndexes, rowIndexes)) {
      for (int i = rows.fromRow(); i < rows.toRow(); i++) {
        if (rowIndexes[i] == ByteSliceIntMap.ABSENT) {
          rowIndexes[i] = getOrAddName(rows.selectRow(i).getField(SampleField.THREAD_NAME), groups);
        }
      }
    }
    resolveNames(rowIndexes, rows.fromRow(), rows.toRow(), rows.target().threadIds);
  }

  /** Replaces each row's name index with its group's value index, and sets its thread ID. */
  private void resolveNames(int[] rowIndexes, int fromRow, int toRow, long[] rowThreadIds) {
    for (int i = fromRow; i < toRow; i++) {
      rowThreadIds[i] = threadIds.buffer[rowIndexes[i]];
      rowIndexes[i] = groupIndexes.buffer[rowIndexes[i]];
    }
  }

  private int getOrAddName(ByteSlice name, DictionaryColumn<String> groups) {
    int nameIndex = nameIndexes.get(name);
    if (nameIndex != ByteSliceIntMap.ABSENT) {
      return nameIndex;
    }
    int nameEndOffset = name.endOffset;
    groupIndexes.add(groupDecoder.getOrAddValue(name.removeLastToken(), groups));
    threadIds.add(parseSuffix(name.bytes, name.endOffset + 1, nameEndOffset));
    nameIndexes.put(name.set(name.bytes, name.startOffset, nameEndOffset), threadIds.size() - 1);
    return threadIds.size() - 1;
  }

  /** Parses a thread name suffix of the form "2-17" or "17". */
  private static long parseSuffix(byte[] bytes, int startOffset, int endOffset) {
    int groupNumber = 0;
    int threadNumber = 0;
    for (int offset = startOffset; offset < endOffset; offset++) {
      int digit = bytes[offset] - '0';
      if (digit >= 0 && digit <= 9 && threadNumber < MAX_THREAD_NUMBER_PREFIX) {
        threadNumber = threadNumber * 10 + digit;
      } else if (bytes[offset] == '-' && groupNumber == 0) {
        groupNumber = threadNumber;
        threadNumber = 0;
      } else if (bytes[offset] != ' ') {
        return ThreadIds.UNKNOWN;
      }
    }
    return startOffset < endOffset ? ThreadIds.of(groupNumber, threadNumber) : ThreadIds.UNKNOWN;
  }
}
