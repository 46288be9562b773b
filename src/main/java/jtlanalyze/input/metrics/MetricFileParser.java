package jtlanalyze.input.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.DecodingErrorMarker;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.archive.ArchiveWalker;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.input.jmeter.ResultReader;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleSink;
import jtlanalyze.model.ServerMetricCollector;
import jtlanalyze.model.ServerReading;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Detects the format of each decompressed file, and adds its readings to {@code collector}. */
record MetricFileParser(
    ReadOptions options, ExecutionContext executionContext, ServerMetricCollector collector)
    implements ArchiveWalker.Visitor {
  private static final int PREFIX_BYTES = 256 * 1024;

  /** CSV is held in memory, because its notation is inferred from all rows. */
  private static final int MAX_CSV_MEBIBYTES = 64;

  private static final Pattern JSON_START_PATTERN = Pattern.compile("\\s*(\\[\\s*)?\\{");
  private static final Pattern LINE_END_PATTERN = Pattern.compile("\r+\n?");

  @Override
  public void visitEntry(InputEntry entry) throws IOException {
    if (entry.isInArchive() && InputNames.isLog(entry.getName())) {
      return;
    }
    parseFile(entry.getName(), entry.getContent());
    DataLoss dataLoss = entry.readToEnd();
    if (dataLoss != null) {
      visitDataLoss(dataLoss);
    }
  }

  @Override
  public void visitDataLoss(DataLoss dataLoss) {
    throw new UserException(dataLoss.formatMessage());
  }

  private void parseFile(String fileName, InputStream content) throws IOException {
    collector.startSource(fileName);
    byte[] prefixBytes = content.readNBytes(PREFIX_BYTES);
    String prefixText = decodeText(prefixBytes);
    InputStream in = new SequenceInputStream(new ByteArrayInputStream(prefixBytes), content);
    if (JSON_START_PATTERN.matcher(prefixText).lookingAt()) {
      PrometheusParser.parseReadings(fileName, openReader(in), collector);
    } else if (SadfParser.matchesPrefix(prefixText)) {
      readTable(fileName, in, ';').forEachRow(new SadfParser(options.zone(), collector)::parseRow);
    } else {
      CsvLayout layout =
          prefixText.stripLeading().startsWith("<")
              ? null
              : CsvLayout.detectLayout(fileName, prefixText);
      if (layout == null || layout.header().cells().containsAll(List.of("elapsed", "label"))) {
        parseResultFile(new InputSource(fileName, () -> in));
      } else {
        CsvTable table = readTable(fileName, in, layout.delimiter());
        new CsvMetricParser(table, layout, options.zone(), collector).parseReadings();
      }
    }
  }

  private void parseResultFile(InputSource input) {
    SampleSink sink =
        new SampleSink() {
          @Override
          public void accept(SampleBatch batch) {}

          @Override
          public void acceptReadings(List<ServerReading> readings) {
            collector.addReadings(readings);
          }
        };
    try {
      List<Diagnostic> dataLosses =
          new InputSummary(ResultReader.read(input, options, sink, executionContext))
              .listDataLosses();
      if (!dataLosses.isEmpty()) {
        throw new UserException(dataLosses.get(0).formatMessage());
      }
    } catch (UnsupportedFormatException e) {
      // The file has only readings, or none, which the caller detects.
    }
  }

  private CsvTable readTable(String fileName, InputStream in, char delimiter) throws IOException {
    byte[] bytes = in.readNBytes(MAX_CSV_MEBIBYTES << 20);
    if (in.read() >= 0) {
      throw new UserException(
          fileName
              + " exceeds the limit for a CSV file of server metrics of "
              + MAX_CSV_MEBIBYTES
              + " MiB. Export a shorter time range or fewer series.");
    }
    String text = decodeText(bytes);
    int errorIndex = text.indexOf(DecodingErrorMarker.MARKER);
    if (errorIndex >= 0) {
      long lineNumber =
          1 + text.chars().limit(errorIndex).filter(character -> character == '\n').count();
      throw new UserException(
          fileName
              + ", line "
              + lineNumber
              + ": the text is not valid "
              + getDefaultEncoding()
              + ". Save the file as UTF-8, or specify --encoding.");
    }
    return new CsvTable(fileName, text, delimiter);
  }

  private String decodeText(byte[] bytes) throws IOException {
    String text = IOUtils.toString(openReader(new ByteArrayInputStream(bytes)));
    return text.indexOf('\r') < 0 ? text : LINE_END_PATTERN.matcher(text).replaceAll("\n");
  }

  private Reader openReader(InputStream in) throws IOException {
    BOMInputStream textStream =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return DecodingErrorMarker.createMarkingReader(
        textStream,
        textStream.hasBOM()
            ? Charset.forName(textStream.getBOMCharsetName())
            : getDefaultEncoding());
  }

  private Charset getDefaultEncoding() {
    return requireNonNullElse(options.encoding(), UTF_8);
  }
}
