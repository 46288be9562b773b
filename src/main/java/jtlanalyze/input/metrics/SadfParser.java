package jtlanalyze.input.metrics;

import java.time.ZoneId;
import java.util.Set;
import java.util.regex.Pattern;
import jtlanalyze.input.jmeter.decoding.TimeColumnParser;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** Parses the output of sysstat's {@code sadf -d}, in which each activity has its own header. */
final class SadfParser {
  private static final Pattern HEADER_PATTERN =
      Pattern.compile("(?m)^# hostname;interval;timestamp;");
  private static final int TIME_INDEX = 2;

  /** The headings of the columns that identify a device. */
  private static final Set<String> DEVICE_HEADINGS =
      Set.of(
          "CPU",
          "DEV",
          "IFACE",
          "INTR",
          "TTY",
          "FILESYSTEM",
          "MOUNTPOINT",
          "FCHOST",
          "FAN",
          "TEMP",
          "IN",
          "BAT",
          "BUS",
          "DEVICE");

  private final TimeColumnParser timeParser;
  private final ServerMetricCollector collector;
  private @Nullable CsvRow header;

  SadfParser(ZoneId zone, ServerMetricCollector collector) {
    timeParser = new TimeColumnParser(zone, false);
    this.collector = collector;
  }

  static boolean matchesPrefix(String prefixText) {
    return HEADER_PATTERN.matcher(prefixText).find();
  }

  void parseRow(CsvRow row) {
    if (row.getCell(0).equals("# hostname")) {
      if (row.cells().stream().anyMatch(heading -> heading.endsWith("[...]"))) {
        throw row.createException("the devices are listed horizontally. Run sadf -d without -h.");
      }
      header = row;
    } else if (header != null && !isEvent(row) && !isExcludedActivity(header)) {
      row.checkCellCount(header);
      emitRow(row, header);
    }
  }

  /** A restart or comment has the interval -1, and a repeated record, with no valid rates, 0. */
  private static boolean isEvent(CsvRow row) {
    return row.getCell(1).equals("-1") || row.getCell(1).equals("0");
  }

  /** Interrupts have a variable number of columns, and the list of USB devices has no metrics. */
  private static boolean isExcludedActivity(CsvRow header) {
    return header.cells().contains("CPU*") || header.cells().contains("idvendor");
  }

  private void emitRow(CsvRow row, CsvRow rowHeader) {
    long epochMs = row.parseEpochMs(row.getCell(TIME_INDEX), timeParser);
    StringBuilder prefix = new StringBuilder(row.getCell(0)).append(' ');
    for (int index = TIME_INDEX + 1; index < rowHeader.countUsedCells(); index++) {
      String heading = rowHeader.getCell(index);
      String text = row.getCell(index);
      if (DEVICE_HEADINGS.contains(heading)) {
        boolean isNumber = Quantity.parse(text) != null;
        prefix
            .append(isNumber ? heading + " " : "")
            .append(text.equals("-1") ? "all" : text)
            .append(' ');
      } else if (!Quantity.isMissing(text) && !heading.equals("status")) {
        Quantity quantity = Quantity.parse(text);
        if (quantity == null) {
          throw row.createException(
              TextSanitizer.quoteValue(heading)
                  + " is "
                  + TextSanitizer.quoteValue(text)
                  + ", which is not a number. Correct or delete the line.");
        }
        // sadf uses the locale's decimal separator, and does not group digits.
        collector.addReading(
            prefix + heading, epochMs, quantity.computeValue(text.contains(",") ? ',' : '.'));
      }
    }
  }
}
