package jtlanalyze.input.jmeter.xml;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jtlanalyze.concurrent.AsyncJob;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.input.jmeter.decoding.DecodedRows;
import jtlanalyze.input.jmeter.decoding.SampleDecoder;
import jtlanalyze.input.jmeter.decoding.TimestampFormat;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/** Decodes XML elements into samples in batches, concurrently with the XML parser. */
final class XmlBatchDecoder {
  private static final int MAX_BATCH_SIZE = 1024;

  /** A batch is also submitted when it exceeds this character count, which bounds memory use. */
  private static final int MAX_BATCH_CHARS = 1 << 20;

  private static final SampleField[] COLUMNS = SampleField.values();

  private final ReadContext context;
  private final SampleDecoder decoder;
  private final SampleColumns sampleColumns = new SampleColumns();
  private final Set<SampleField> columns = EnumSet.of(SampleField.FAILURE_MESSAGE);
  private final Set<String> variableNames = new LinkedHashSet<>();
  private List<XmlSample> batch = new ArrayList<>();
  private int batchCharCount;
  private boolean hasUnknownOutcome;
  private @Nullable AsyncJob<Integer> runningJob;

  XmlBatchDecoder(XmlProlog prolog, ReadOptions options, ReadContext context) {
    this.context = context;
    decoder = createDecoder(prolog, options);
  }

  static SampleDecoder createDecoder(XmlProlog prolog, ReadOptions options) {
    boolean usesTimestamps = !"none".equals(options.timestampFormat());
    return new SampleDecoder(
        usesTimestamps ? TimestampFormat.ANY : TimestampFormat.NONE, prolog, options);
  }

  /** Emits {@code block}, which follows {@code lineOffset} lines, after the pending samples. */
  void emitBlock(RegularBlock block, long lineOffset) {
    flushBatch();
    for (AttributeLayout layout : block.layouts) {
      recordColumns(layout::hasAttribute, layout.getVariableNames());
    }
    if (block.hasUrl) {
      columns.add(SampleField.URL);
    }
    block.rows.emitRows(context, lineOffset);
  }

  void add(XmlSample element) {
    batch.add(element);
    batchCharCount += element.getCharCount();
    if (batch.size() == MAX_BATCH_SIZE || batchCharCount > MAX_BATCH_CHARS) {
      awaitRunningJob();
      List<XmlSample> fullBatch = takeBatch();
      runningJob = context.getExecutionContext().startJob(() -> decodeBatch(fullBatch));
    }
  }

  /** Records a malformed row after flushing pending samples, to preserve file order. */
  void recordMalformedRow(long lineNumber, String reason) {
    flushBatch();
    context.recordMalformedRow(lineNumber, reason);
  }

  void finishDecoding() {
    flushBatch();
    Set<SampleField> availableColumns = SampleDecoder.addDerivedColumns(columns);
    if (hasUnknownOutcome) {
      // As in CSV, failures are unknown unless every sample has an outcome.
      availableColumns.remove(SampleField.SUCCESS);
    }
    context.retainColumns(availableColumns);
    context.addColumnNames(columns.stream().map(SampleField::toString).toList());
    context.addColumnNames(variableNames);
  }

  void flushBatch() {
    awaitRunningJob();
    decodeBatch(takeBatch());
  }

  private List<XmlSample> takeBatch() {
    List<XmlSample> currentBatch = batch;
    batch = new ArrayList<>();
    batchCharCount = 0;
    return currentBatch;
  }

  private void awaitRunningJob() {
    AsyncJob<Integer> job = runningJob;
    runningJob = null;
    if (job != null) {
      job.awaitResult();
    }
  }

  /** Decodes and emits {@code elements}. Returns the number of valid rows. */
  private int decodeBatch(List<XmlSample> elements) {
    DecodedRows rows = new DecodedRows(sampleColumns);
    for (XmlSample element : elements) {
      try {
        decodeElement(element, rows);
      } catch (InvalidFieldException e) {
        if (e.isFatal()) {
          throw context.createLineException(element.getLineNumber(), e.getReason());
        }
        context.recordMalformedRow(element.getLineNumber(), e.getReason());
      }
    }
    rows.emitRows(context, 0);
    return rows.getRowCount();
  }

  private void decodeElement(XmlSample element, DecodedRows rows) {
    int previousSampleCount = rows.getSampleRowCount();
    if (element.isServerReading()) {
      decoder.decodeReading(element, rows);
    } else {
      decoder.decodeRow(element, element.detectRole(), element.getLineNumber(), rows);
    }
    if (rows.getSampleRowCount() > previousSampleCount) {
      recordColumns(element::hasField, element.getVariableNames());
    }
  }

  private void recordColumns(Predicate<SampleField> hasField, List<String> sampleVariableNames) {
    hasUnknownOutcome |=
        !hasField.test(SampleField.SUCCESS) && !hasField.test(SampleField.ERROR_COUNT);
    variableNames.addAll(sampleVariableNames);
    for (SampleField column : COLUMNS) {
      if (hasField.test(column)) {
        columns.add(column);
      }
    }
  }
}
