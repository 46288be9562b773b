package jtlanalyze.input.jmeter.decoding;

import java.util.List;
import java.util.regex.Pattern;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.ServerReading;
import jtlanalyze.text.SecretMasker;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes and decodes the rows that monitoring plugins write to result files. A request that is
 * classified as a reading could mask a failure, so every field must match. Not thread-safe.
 */
final class ServerReadingDecoder {
  /** Matches PerfMon's label: a host, a metric type and optional parameters. */
  private static final Pattern PERFMON_LABEL_PATTERN =
      Pattern.compile(
          "(?!(?i:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) )[\\w.:%\\[\\]-]+(?: -)?"
              + " (?:CPU|Memory|Swap|Disks I/O|Network I/O|TCP|JMX|EXEC|TAIL)(?: .*)?");

  /** Matches the output of {@link Double#toString}, and integers. */
  private static final Pattern NUMBER_PATTERN =
      Pattern.compile("-?(?:\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?|NaN|Infinity)");

  private static final List<SampleField> BLANK_COLUMNS =
      List.of(SampleField.THREAD_NAME, SampleField.DATA_TYPE, SampleField.FAILURE_MESSAGE);
  private static final List<SampleField> ZERO_COLUMNS =
      List.of(
          SampleField.BYTES,
          SampleField.SENT_BYTES,
          SampleField.GROUP_THREADS,
          SampleField.ALL_THREADS,
          SampleField.LATENCY,
          SampleField.CONNECT);

  /** PerfMon stores its value multiplied by this in {@code elapsed}. */
  private static final double PERFMON_SCALE = 1000;

  private final TimestampParser timestampParser;
  private final PrefixValues prefixValues;
  private final ByteSliceCache<String> nameCache =
      new ByteSliceCache<>(slice -> SecretMasker.maskName(slice.decodeText()));
  private final ByteSliceCache<Boolean> perfMonLabelCache =
      new ByteSliceCache<>(slice -> isPerfMonLabel(slice.decodeTextLeniently()));
  private @Nullable Boolean hasOnlyPerfMonLabels;

  ServerReadingDecoder(TimestampParser timestampParser, PrefixValues prefixValues) {
    this.timestampParser = timestampParser;
    this.prefixValues = prefixValues;
  }

  /** Returns whether a row whose response code is blank is a reading. */
  boolean isReading(SampleFieldAccessor fields) {
    for (SampleField column : BLANK_COLUMNS) {
      if (!fields.getField(column).isBlank()) {
        return false;
      }
    }
    // JMeter names the thread of every request, but a missing column is no evidence.
    boolean hasIdentifyingColumns =
        fields.hasField(SampleField.THREAD_NAME) && fields.hasField(SampleField.RESPONSE_CODE);
    boolean matchesPlugin =
        (hasIdentifyingColumns && hasValueInMessage(fields) && !isFailed(fields))
            || (perfMonLabelCache.get(fields.getField(SampleField.LABEL))
                && (hasIdentifyingColumns || hasOnlyPerfMonLabels())
                && (isFailed(fields) || fields.getField(SampleField.RESPONSE_MESSAGE).isBlank()));
    return matchesPlugin
        && !fields.hasUrl()
        && ZERO_COLUMNS.stream()
            .allMatch(
                column -> fields.parseDigits(column) == 0 || fields.getField(column).isBlank());
  }

  /** Adds the row's reading to {@code rows}, unless it failed or has no timestamp. */
  void decodeReading(SampleFieldAccessor fields, DecodedRows rows) {
    long epochMs = timestampParser.parseEpochMs(fields);
    double value = isFailed(fields) ? Double.NaN : decodeValue(fields);
    if (Double.isFinite(value) && epochMs != Sample.NO_TIMESTAMP) {
      rows.readings.add(
          new ServerReading(nameCache.get(fields.getField(SampleField.LABEL)), epochMs, value));
    }
    rows.readingRowCount++;
  }

  private static double decodeValue(SampleFieldAccessor fields) {
    if (hasValueInMessage(fields)) {
      return Double.parseDouble(
          fields.getField(SampleField.RESPONSE_MESSAGE).decodeTextLeniently());
    }
    String text = fields.getField(SampleField.ELAPSED).decodeTextLeniently();
    if (!NUMBER_PATTERN.matcher(text).matches()) {
      throw InvalidFieldException.createMalformed(SampleField.ELAPSED, text, "a number");
    }
    double scaledValue = Double.parseDouble(text);
    // PerfMon writes Long.MAX_VALUE for an unavailable metric.
    return scaledValue >= (double) Long.MAX_VALUE ? Double.NaN : scaledValue / PERFMON_SCALE;
  }

  /** JMXMon, DbMon and SSHMon store their value in the response message. */
  private static boolean hasValueInMessage(SampleFieldAccessor fields) {
    return fields.parseDigits(SampleField.ELAPSED) == 0
        && NUMBER_PATTERN
            .matcher(fields.getField(SampleField.RESPONSE_MESSAGE).decodeTextLeniently())
            .matches();
  }

  private static boolean isFailed(SampleFieldAccessor fields) {
    return fields.parseDigits(SampleField.ERROR_COUNT) > 0
        || (fields.hasField(SampleField.SUCCESS)
            && !SampleDecoder.parseSuccess(fields.getField(SampleField.SUCCESS)));
  }

  private boolean hasOnlyPerfMonLabels() {
    if (hasOnlyPerfMonLabels == null) {
      List<String> labels = prefixValues.readValues(SampleField.LABEL);
      hasOnlyPerfMonLabels =
          !labels.isEmpty() && labels.stream().allMatch(ServerReadingDecoder::isPerfMonLabel);
    }
    return hasOnlyPerfMonLabels;
  }

  private static boolean isPerfMonLabel(String label) {
    return PERFMON_LABEL_PATTERN.matcher(label).matches();
  }
}
