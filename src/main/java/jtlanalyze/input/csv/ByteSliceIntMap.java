package jtlanalyze.input.csv;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;

/**
 * A cache from byte ranges to non-negative integers that allocates nothing per key.
 * Performance-critical: queried several times per row. The owner clears it when it {@link #isFull}.
 */
public final class ByteSliceIntMap {
  public static final int ABSENT = -1;

  /** An entry's signature, slots and key offset. The owner's value takes further memory. */
  private static final int ENTRY_OVERHEAD_BYTES = 100;

  /** Bounds the time for keys with equal hashes. A key beyond it is not cached. */
  private static final int MAX_PROBE_COUNT = 32;

  /**
   * A signature is a key's first, middle and last word, and a word with its length in the high
   * half. It identifies a key of up to {@link #MAX_SIGNATURE_KEY_BYTES}.
   */
  private static final int SIGNATURE_WORDS = 4;

  private static final int LENGTH_WORD = 3;
  private static final int MAX_SIGNATURE_KEY_BYTES = 3 * Long.BYTES;

  /** A sparse table makes the first probe decide almost every lookup. */
  private static final int SLOTS_PER_ENTRY = 16;

  private static final int INITIAL_ENTRY_CAPACITY = 256;

  private final int maxBytes;
  private final ByteBlock keyBytes = new ByteBlock();

  /** For each entry, the end of its key in {@code keyBytes}. Entry 0 matches no key. */
  private final IntArrayList keyEndOffsets = IntArrayList.from(0);

  /** The signature of each entry, with its value in the low half of the length word. */
  private long[] entries = new long[INITIAL_ENTRY_CAPACITY * SIGNATURE_WORDS];

  /** An open-addressing table of entry indexes. */
  private int[] slots = new int[INITIAL_ENTRY_CAPACITY * SLOTS_PER_ENTRY];

  /** The signatures of the keys that are being looked up. */
  private long[] signatures = new long[SIGNATURE_WORDS];

  public ByteSliceIntMap(int maxBytes) {
    this.maxBytes = maxBytes;
    entries[LENGTH_WORD] = -1;
  }

  /** Returns the value of {@code key}, or {@link #ABSENT}. */
  public int get(ByteSlice key) {
    return findValue(computeHash(key.bytes, key.startOffset, key.length(), signatures, 0), key);
  }

  /**
   * Writes {@link #get} of each row's field to {@code target}. Returns whether any is absent. Each
   * step has its own loop, so that the cache misses of many rows overlap in a large map.
   */
  public boolean getAll(
      FieldTable table, int columnIndex, int fromRow, int toRow, int[] target, int targetIndex) {
    int rowCount = toRow - fromRow;
    if (columnIndex < 0) {
      Arrays.fill(target, targetIndex, targetIndex + rowCount, get(table.getField(-1, fromRow)));
      return target[targetIndex] == ABSENT;
    }
    if (signatures.length < rowCount * SIGNATURE_WORDS) {
      signatures = new long[2 * rowCount * SIGNATURE_WORDS];
    }
    hashFields(table, columnIndex, fromRow, rowCount, target, targetIndex);
    findFirstEntries(target, targetIndex, targetIndex + rowCount);
    return matchSignatures(rowCount, target, targetIndex)
        && probeUnmatchedFields(table, columnIndex, fromRow, rowCount, target, targetIndex);
  }

  /** Adds {@code key}, which must be absent. */
  public void put(ByteSlice key, int value) {
    int entryIndex = keyEndOffsets.size();
    keyBytes.append(key.bytes, key.startOffset, key.endOffset);
    keyEndOffsets.add(keyBytes.length);
    if (entryIndex * SIGNATURE_WORDS == entries.length) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
      slots = new int[2 * slots.length];
      for (int i = 1; i < entryIndex; i++) {
        insertEntry(i, (int) entries[i * SIGNATURE_WORDS + LENGTH_WORD]);
      }
    }
    insertEntry(entryIndex, value);
  }

  public boolean isFull() {
    return keyBytes.length + (long) keyEndOffsets.size() * ENTRY_OVERHEAD_BYTES > maxBytes;
  }

  public void clear() {
    if (keyEndOffsets.size() > 1) {
      keyBytes.length = 0;
      keyEndOffsets.elementsCount = 1;
      Arrays.fill(slots, 0);
    }
  }

  private void hashFields(
      FieldTable table, int columnIndex, int fromRow, int rowCount, int[] hashes, int hashIndex) {
    byte[] bytes = table.content.bytes;
    for (int i = 0; i < rowCount; i++) {
      int fieldIndex = table.firstFieldIndexes[fromRow + i] + columnIndex;
      int startOffset = table.startOffsets[fieldIndex];
      hashes[hashIndex + i] =
          computeHash(
              bytes,
              startOffset,
              table.endOffsets[fieldIndex] - startOffset,
              signatures,
              i * SIGNATURE_WORDS);
    }
  }

  /** Replaces each hash with the entry index in its first slot. */
  private void findFirstEntries(int[] hashes, int fromIndex, int toIndex) {
    for (int i = fromIndex; i < toIndex; i++) {
      hashes[i] = slots[hashes[i] & (slots.length - 1)];
    }
  }

  /**
   * Replaces each entry index with the entry's value if the signature proves it the row's entry,
   * and with {@link #ABSENT} otherwise. Returns whether any is unmatched.
   */
  private boolean matchSignatures(int rowCount, int[] target, int targetIndex) {
    boolean hasUnmatchedRow = false;
    for (int i = 0; i < rowCount; i++) {
      int entry = target[targetIndex + i] * SIGNATURE_WORDS;
      int signature = i * SIGNATURE_WORDS;
      long lengthWord = entries[entry + LENGTH_WORD];
      long difference =
          (entries[entry] ^ signatures[signature])
              | (entries[entry + 1] ^ signatures[signature + 1])
              | (entries[entry + 2] ^ signatures[signature + 2])
              | ((lengthWord ^ signatures[signature + LENGTH_WORD]) >>> Integer.SIZE);
      if (difference == 0 && lengthWord >>> Integer.SIZE <= MAX_SIGNATURE_KEY_BYTES) {
        target[targetIndex + i] = (int) lengthWord;
      } else {
        target[targetIndex + i] = ABSENT;
        hasUnmatchedRow = true;
      }
    }
    return hasUnmatchedRow;
  }

  private boolean probeUnmatchedFields(
      FieldTable table, int columnIndex, int fromRow, int rowCount, int[] target, int targetIndex) {
    boolean hasAbsentRow = false;
    for (int i = 0; i < rowCount; i++) {
      if (target[targetIndex + i] == ABSENT) {
        int hash = (int) signatures[i * SIGNATURE_WORDS + LENGTH_WORD];
        target[targetIndex + i] = findValue(hash, table.getField(columnIndex, fromRow + i));
        hasAbsentRow |= target[targetIndex + i] == ABSENT;
      }
    }
    return hasAbsentRow;
  }

  private int findValue(int hash, ByteSlice key) {
    for (int probe = 0; probe < MAX_PROBE_COUNT; probe++) {
      int entryIndex = slots[(hash + probe) & (slots.length - 1)];
      if (entryIndex == 0) {
        break;
      }
      int[] endOffsets = keyEndOffsets.buffer;
      if (Arrays.equals(
          keyBytes.bytes,
          endOffsets[entryIndex - 1],
          endOffsets[entryIndex],
          key.bytes,
          key.startOffset,
          key.endOffset)) {
        return (int) entries[entryIndex * SIGNATURE_WORDS + LENGTH_WORD];
      }
    }
    return ABSENT;
  }

  private void insertEntry(int entryIndex, int value) {
    int startOffset = keyEndOffsets.get(entryIndex - 1);
    int length = keyEndOffsets.get(entryIndex) - startOffset;
    int hash =
        computeHash(keyBytes.bytes, startOffset, length, entries, entryIndex * SIGNATURE_WORDS);
    entries[entryIndex * SIGNATURE_WORDS + LENGTH_WORD] = (long) length << Integer.SIZE | value;
    for (int probe = 0; probe < MAX_PROBE_COUNT; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      if (slots[slot] == 0) {
        slots[slot] = entryIndex;
        return;
      }
    }
  }

  /** Also writes the key's signature to {@code target}, with the hash in the length word. */
  private static int computeHash(
      byte[] bytes, int startOffset, int length, long[] target, int targetIndex) {
    // The words of a short key overlap, which needs no branch on its length.
    int wordBytes = Math.min(length, Long.BYTES);
    int lastWordOffset = length - wordBytes;
    long firstWord = ByteSlice.readPartialWord(bytes, startOffset, wordBytes);
    long middleWord =
        ByteSlice.readPartialWord(bytes, startOffset + (lastWordOffset >>> 1), wordBytes);
    long lastWord = ByteSlice.readPartialWord(bytes, startOffset + lastWordOffset, wordBytes);
    long state = mixBits(firstWord + 31 * middleWord + length) + lastWord;
    if (length > MAX_SIGNATURE_KEY_BYTES) {
      state = mixWords(state, bytes, startOffset + Long.BYTES, startOffset + lastWordOffset);
    }
    long hash = mixBits(state) >>> Integer.SIZE;
    target[targetIndex + LENGTH_WORD] = (long) length << Integer.SIZE | hash;
    target[targetIndex] = firstWord;
    target[targetIndex + 1] = middleWord;
    target[targetIndex + 2] = lastWord;
    return (int) hash;
  }

  private static long mixWords(long initialState, byte[] bytes, int startOffset, int endOffset) {
    long state = initialState;
    for (int offset = startOffset; offset < endOffset; offset += Long.BYTES) {
      state = mixBits(state) ^ ByteSlice.readWord(bytes, offset);
    }
    return state;
  }

  /** Folds first, because a multiplication moves a difference only toward the high bits. */
  private static long mixBits(long bits) {
    return (bits ^ (bits >>> Integer.SIZE)) * 0x9E3779B97F4A7C15L;
  }
}
