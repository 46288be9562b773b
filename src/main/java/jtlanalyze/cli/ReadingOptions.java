package jtlanalyze.cli;

import java.nio.charset.Charset;
import java.text.SimpleDateFormat;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.model.SampleField;
import jtlanalyze.quality.MalformedRowLimit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for parsing input files, including format details that cannot be detected. */
final class ReadingOptions {
  static final String HEADING = "%nInput format:%n";

  enum TimestampMode {
    START,
    END
  }

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description = "The columns of a file with no header, in order; - skips a column.")
  List<String> columnNames = new ArrayList<>();

  @Option(
      names = "--timestamp-format",
      paramLabel = "PATTERN",
      description =
          "A Java date pattern such as 'dd/MM/yyyy HH:mm:ss', or none to ignore the timestamps.")
  @Nullable String timestampFormat;

  @Option(
      names = "--timestamps",
      paramLabel = "start|end",
      description = "Whether a timestamp is a sample's start or end (default: start).")
  TimestampMode timestampMode = TimestampMode.START;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding (default: UTF-8).")
  @Nullable String encoding;

  @Option(
      names = "--max-skipped",
      paramLabel = "N|N%",
      description = "How many malformed rows to accept (default: 10 or 1%%, whichever is more).")
  @Nullable String maxSkipped;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that read a file (default: one per core, up to 16).")
  int threadCount = ExecutionContext.getDefaultThreadCount();

  ReadOptions createReadOptions(ZoneId zone) {
    if (threadCount < 1 || threadCount > 256) {
      throw OptionConverters.createInvalidValueException(
          "--threads", Integer.toString(threadCount), "a number from 1 to 256");
    }
    return new ReadOptions(
        validateColumns(),
        validateTimestampFormat(),
        timestampMode == TimestampMode.END,
        zone,
        parseCharset(),
        threadCount,
        ReadOptions.DEFAULT_BLOCK_BYTES,
        List.of(),
        false,
        false);
  }

  MalformedRowLimit parseMalformedRowLimit() {
    if (maxSkipped == null) {
      return MalformedRowLimit.DEFAULT;
    }
    if (maxSkipped.matches("\\d{1,18}")) {
      return new MalformedRowLimit(Long.parseLong(maxSkipped), 0, true);
    }
    if (maxSkipped.matches("\\d{1,3}(\\.\\d+)? ?%")) {
      return new MalformedRowLimit(0, Double.parseDouble(maxSkipped.replace("%", "")), true);
    }
    throw OptionConverters.createInvalidValueException(
        "--max-skipped", maxSkipped, "a number of rows, or a percentage such as 2%");
  }

  private List<String> validateColumns() {
    if (!columnNames.isEmpty()
        && columnNames.stream()
            .noneMatch(name -> SampleField.findByName(name) == SampleField.ELAPSED)) {
      throw OptionConverters.createInvalidValueException(
          "--columns", String.join(",", columnNames), "JMeter's column names, elapsed among them");
    }
    return columnNames.stream().map(name -> name.isBlank() ? "-" : name).toList();
  }

  private @Nullable String validateTimestampFormat() {
    if (timestampFormat == null || timestampFormat.equals("ms")) {
      return null;
    }
    if (timestampFormat.equals("none")) {
      return timestampFormat;
    }
    try {
      return new SimpleDateFormat(timestampFormat, Locale.ENGLISH).toPattern();
    } catch (IllegalArgumentException e) {
      throw OptionConverters.createInvalidValueException(
          "--timestamp-format",
          timestampFormat,
          "a Java date pattern such as 'dd/MM/yyyy HH:mm:ss.SSS'");
    }
  }

  private @Nullable Charset parseCharset() {
    try {
      return encoding == null ? null : Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw OptionConverters.createInvalidValueException(
          "--encoding",
          String.valueOf(encoding),
          "an encoding such as windows-1252, GBK or UTF-16LE");
    }
  }
}
