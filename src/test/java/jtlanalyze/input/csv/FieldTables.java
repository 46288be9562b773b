package jtlanalyze.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;

final class FieldTables {
  private FieldTables() {}

  /** Returns a table whose first column has {@code fields}, which must not contain quotes. */
  static FieldTable createColumn(List<String> fields) {
    FieldIndexer indexer = new FieldIndexer();
    indexer.indexRows(
        createSlice(fields.stream().map(field -> '"' + field + "\",9\n").collect(joining())),
        0,
        ',',
        2,
        -1);
    return indexer.getTable();
  }

  static ByteSlice createSlice(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new ByteSlice().set(bytes, 0, bytes.length);
  }
}
