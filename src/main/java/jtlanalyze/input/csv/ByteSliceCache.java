package jtlanalyze.input.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Caches decoded values by byte content, so that each distinct string is decoded once. The cache is
 * cleared when it exceeds {@code maxBytes}, which bounds memory use for files with many unique
 * strings.
 */
public final class ByteSliceCache<T> {
  public static final int DEFAULT_MAX_BYTES = 8 << 20;
  private static final int MAX_MESSAGE_CACHE_BYTES = 128 << 10;

  private final Function<ByteSlice, T> decoder;
  private final ByteSliceIntMap valueIndexes;
  private final List<T> values = new ArrayList<>();

  public ByteSliceCache(Function<ByteSlice, T> decoder) {
    this(decoder, DEFAULT_MAX_BYTES);
  }

  private ByteSliceCache(Function<ByteSlice, T> decoder, int maxBytes) {
    this.decoder = decoder;
    valueIndexes = new ByteSliceIntMap(maxBytes);
  }

  /**
   * Creates a small cache. Messages are either few or all unique, and unique ones should be evicted
   * before the garbage collector copies them.
   */
  public static <T> ByteSliceCache<T> createForMessages(Function<ByteSlice, T> decoder) {
    return new ByteSliceCache<>(decoder, MAX_MESSAGE_CACHE_BYTES);
  }

  public T get(ByteSlice slice) {
    int valueIndex = valueIndexes.get(slice);
    return valueIndex == ByteSliceIntMap.ABSENT ? decodeAndCache(slice) : values.get(valueIndex);
  }

  private T decodeAndCache(ByteSlice slice) {
    // The decoder gets a copy of the slice, because it may narrow it.
    T value = decoder.apply(new ByteSlice().set(slice.bytes, slice.startOffset, slice.endOffset));
    if (valueIndexes.isFull()) {
      valueIndexes.clear();
      values.clear();
    }
    valueIndexes.put(slice, values.size());
    values.add(value);
    return value;
  }
}
