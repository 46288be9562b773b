package jtlanalyze.input.metrics;

import static java.util.stream.Collectors.joining;

import com.carrotsearch.hppc.LongHashSet;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jtlanalyze.input.jmeter.decoding.TimeColumnParser;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.text.SecretMasker;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/**
 * Parses a table with a time column. Each numeric column is a series, and text columns such as a
 * host name split it further. The first pass infers the notation; the second emits the readings.
 */
final class CsvMetricParser {

  private final CsvTable table;
  private final CsvLayout layout;
  private final ServerMetricCollector collector;
  private final TimeColumnParser timeParser;
  private final List<CsvColumn> columns = new ArrayList<>();
  private final Set<Character> decimalSeparators = new HashSet<>();

  /** A hash of the time and the key of each row. */
  private final LongHashSet rowHashes = new LongHashSet();

  private int rowCount;
  private @Nullable CsvRow firstDuplicateRow;

  CsvMetricParser(CsvTable table, CsvLayout layout, ZoneId zone, ServerMetricCollector collector) {
    this.table = table;
    this.layout = layout;
    this.collector = collector;
    CsvRow header = layout.header();
    // Windows Performance Monitor writes the month first in every locale.
    timeParser = new TimeColumnParser(zone, header.getCell(0).startsWith("(PDH-"));
    Set<String> headings = new HashSet<>();
    for (int index = 0; index < header.cells().size(); index++) {
      String heading = header.getCell(index);
      // A column without a heading is a row index.
      if (!layout.isTimeColumn(index) && !heading.isEmpty()) {
        columns.add(
            new CsvColumn(
                index,
                headings.add(heading) ? heading : heading + " (column " + (index + 1) + ")"));
      }
    }
  }

  void parseReadings() {
    forEachDataRow(this::inspectRow);
    List<CsvColumn> valueColumns = columns.stream().filter(CsvColumn::isNumeric).toList();
    valueColumns.forEach(column -> decimalSeparators.addAll(column.getDecimalSeparators()));
    boolean isLongForm = valueColumns.stream().anyMatch(CsvColumn::isValueColumn);
    List<CsvColumn> keyColumns =
        columns.stream()
            .filter(column -> column.isText() && !SecretMasker.isSecretName(column.getHeading()))
            .filter(column -> isLongForm || (column.isCategorical() && !column.isConstantText()))
            .toList();
    forEachDataRow(row -> emitRow(row, keyColumns, valueColumns));
    // A polling loop repeats a few timestamps; unlabeled series repeat most of them.
    if (firstDuplicateRow != null && rowHashes.size() <= rowCount * 0.6) {
      throw firstDuplicateRow.createException(
          "the time "
              + TextSanitizer.quoteValue(layout.getTimeText(firstDuplicateRow))
              + " is repeated, like most others, so the rows may belong to several series."
              + " Add a text column that names the series, or export the times with seconds.");
    }
  }

  private void forEachDataRow(Consumer<CsvRow> action) {
    table.forEachRow(
        row -> {
          if (layout.isDataRow(row)) {
            action.accept(row);
          }
        });
  }

  private void inspectRow(CsvRow row) {
    row.checkCellCount(layout.header());
    timeParser.narrowDateOrders(layout.getTimeText(row));
    columns.forEach(column -> column.inspectCell(row));
    rowCount++;
  }

  private void emitRow(CsvRow row, List<CsvColumn> keyColumns, List<CsvColumn> valueColumns) {
    long epochMs = row.parseEpochMs(layout.getTimeText(row), timeParser);
    String key =
        keyColumns.stream()
            .map(column -> row.getCell(column.getIndex()))
            .filter(text -> !text.isEmpty())
            .collect(joining(" "));
    if (!rowHashes.add(epochMs ^ ((long) key.hashCode() << 32)) && firstDuplicateRow == null) {
      firstDuplicateRow = row;
    }
    for (CsvColumn column : valueColumns) {
      String name =
          key.isEmpty()
              ? column.getHeading()
              : column.isValueColumn() ? key : key + " " + column.getHeading();
      collector.addReading(
          name, epochMs, column.parseValue(row, name, decimalSeparators, table.delimiter()));
    }
  }
}
