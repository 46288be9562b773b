package jtlanalyze.store.kind;

import com.carrotsearch.hppc.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A bounded map that retains at least the {@code capacity} most recently written keys. */
final class RecentMap<V> {
  private final int capacity;
  private LongObjectHashMap<V> currentEntries = new LongObjectHashMap<>();
  private LongObjectHashMap<V> previousEntries = new LongObjectHashMap<>();

  RecentMap(int capacity) {
    this.capacity = capacity;
  }

  void put(long key, V value) {
    if (currentEntries.size() >= capacity) {
      previousEntries = currentEntries;
      currentEntries = new LongObjectHashMap<>(capacity);
    }
    currentEntries.put(key, value);
  }

  @Nullable V get(long key) {
    V value = currentEntries.get(key);
    return value != null ? value : previousEntries.get(key);
  }
}
