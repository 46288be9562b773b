package jtlanalyze.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Assigns sequential IDs to keys in insertion order. Beyond {@code MAX_ENTRY_COUNT} entries, new
 * keys can share one overflow ID.
 */
public final class DictionaryEncoder<T> {
  public static final int MAX_ENTRY_COUNT = 10_000;

  /** The display name of the keys beyond {@code MAX_ENTRY_COUNT}. */
  static final String OVERFLOW_NAME = "(other)";

  private final Map<String, Integer> idsByKey = new HashMap<>();
  private final List<T> entries = new ArrayList<>();

  /** Returns the ID of {@code key}. Only the first {@code entry} for each key is stored. */
  public int getOrAssignId(String key, T entry) {
    Integer existingId = idsByKey.get(key);
    if (existingId != null) {
      return existingId;
    }
    idsByKey.put(key, entries.size());
    entries.add(entry);
    return entries.size() - 1;
  }

  /**
   * As {@link #getOrAssignId}, but a new key gets the ID of {@code overflowEntry} if the dictionary
   * is full.
   */
  int getOrAssignId(String key, T entry, T overflowEntry) {
    return hasCapacityFor(key) ? getOrAssignId(key, entry) : getOrAssignOverflowId(overflowEntry);
  }

  int getOrAssignOverflowId(T overflowEntry) {
    return getOrAssignId("\0overflow", overflowEntry);
  }

  boolean hasCapacityFor(String key) {
    return entries.size() < MAX_ENTRY_COUNT || idsByKey.containsKey(key);
  }

  public List<T> getEntries() {
    return entries;
  }
}
