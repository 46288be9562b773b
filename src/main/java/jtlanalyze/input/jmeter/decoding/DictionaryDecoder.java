package jtlanalyze.input.jmeter.decoding;

import java.util.function.Function;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.input.csv.ByteSliceIntMap;
import jtlanalyze.model.DictionaryColumn;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/** Decodes the fields of a text column, each distinct one once. Not thread-safe. */
final class DictionaryDecoder {
  private final Function<ByteSlice, String> textDecoder;
  private final ByteSliceIntMap valueIndexes =
      new ByteSliceIntMap(ByteSliceCache.DEFAULT_MAX_BYTES);
  private final ByteSlice scratchSlice = new ByteSlice();

  /** The generation of the column to which {@code valueIndexes} refers. */
  private @Nullable Object generation;

  DictionaryDecoder(Function<ByteSlice, String> textDecoder) {
    this.textDecoder = textDecoder;
  }

  void decodeColumn(RowRange rows, SampleField column, DictionaryColumn<String> target) {
    bindColumn(target);
    if (rows.lookUpFields(column, valueIndexes, target.getValueIndexes())) {
      decodeRemainingRows(rows, column, target);
    }
  }

  /** As {@link #decodeColumn}, but faster if most rows have the same short value. */
  void decodeUniformColumn(RowRange rows, SampleField column, DictionaryColumn<String> target) {
    ByteSlice firstField = rows.selectRow(rows.fromRow()).getField(column);
    if (firstField.length() == 0 || firstField.length() > Long.BYTES) {
      decodeColumn(rows, column, target);
      return;
    }
    bindColumn(target);
    rows.markEqualFields(column, getOrAddValue(firstField, target), target.getValueIndexes());
    decodeRemainingRows(rows, column, target);
  }

  private void decodeRemainingRows(
      RowRange rows, SampleField column, DictionaryColumn<String> target) {
    int[] rowIndexes = target.getValueIndexes();
    for (int i = rows.fromRow(), toRow = rows.toRow(); i < toRow; i++) {
      if (rowIndexes[i] == ByteSliceIntMap.ABSENT) {
        rowIndexes[i] = getOrAddValue(rows.selectRow(i).getField(column), target);
      }
    }
  }

  /** Prepares for {@code target}. Returns true if earlier value indexes are no longer valid. */
  boolean bindColumn(DictionaryColumn<String> target) {
    if (target.getGeneration().equals(generation)) {
      return false;
    }
    generation = target.getGeneration();
    valueIndexes.clear();
    return true;
  }

  /** Returns the value index of {@code field} in {@code target}, which must be bound. */
  int getOrAddValue(ByteSlice field, DictionaryColumn<String> target) {
    int valueIndex = valueIndexes.get(field);
    if (valueIndex == ByteSliceIntMap.ABSENT) {
      valueIndex =
          target.addValue(
              textDecoder.apply(scratchSlice.set(field.bytes, field.startOffset, field.endOffset)));
      valueIndexes.put(field, valueIndex);
      if (valueIndexes.isFull()) {
        target.expireValues();
      }
    }
    return valueIndex;
  }
}
