package jtlanalyze.store;

import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** A dictionary-encoded column of {@link ProjectedValues}. ID 0 is the empty or missing value. */
public final class ProjectedColumn implements ColumnExpression {
  /** A sample variable that was not requested is dropped once it has more values than this. */
  private static final int MAX_UNREQUESTED_VALUE_COUNT = 50;

  private final String name;
  private final int columnIndex;
  private final boolean isRequested;
  private final DictionaryEncoder<String> dictionary = new DictionaryEncoder<>();
  private boolean isDropped;

  ProjectedColumn(String name, int columnIndex, boolean isRequested) {
    this.name = name;
    this.columnIndex = columnIndex;
    this.isRequested = isRequested;
    dictionary.getOrAssignId("", "");
  }

  public String getName() {
    return name;
  }

  /** Returns the unmasked values by ID. */
  public List<String> getValues() {
    return dictionary.getEntries();
  }

  @Override
  public void evaluateRows(RowChunk chunk, long[] values) {
    chunk.unpackColumn(columnIndex, values);
  }

  int getColumnIndex() {
    return columnIndex;
  }

  boolean isDropped() {
    return isDropped;
  }

  int encodeValue(@Nullable String value) {
    if (value == null || isDropped) {
      isDropped = true;
      return 0;
    }
    int valueId = dictionary.getOrAssignId(value, value);
    if (valueId > DictionaryEncoder.MAX_ENTRY_COUNT) {
      throw new UserException(
          "the column "
              + TextSanitizer.quoteValue(name)
              + " has more than "
              + NumberFormatter.formatInteger(DictionaryEncoder.MAX_ENTRY_COUNT)
              + " different values, which is too many to group by.");
    }
    isDropped = !isRequested && valueId > MAX_UNREQUESTED_VALUE_COUNT;
    return valueId;
  }
}
