package jtlanalyze.input.jmeter.xml;

import static java.util.Objects.requireNonNull;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.jmeter.decoding.SampleDecoder;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.TextSanitizer;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * Parses XML with Woodstox, and recovers from errors. It can pause at the end of a block, so that
 * {@link RegularBlock}s are merged without being parsed again. Response bodies are skipped, not
 * stored.
 */
final class XmlEventParser {
  private static final int MAX_NESTING_DEPTH = 100;

  private final XmlProlog prolog;
  private final boolean isUrlProjected;
  private final int maxTextLength;
  private final ReadContext context;
  private final XmlBatchDecoder batchDecoder;
  private final XmlRecoveryReader recoveryReader;
  private final XMLInputFactory factory = createInputFactory();
  private final XmlSampleStack sampleStack;
  private int depth;
  private long parserFirstLineNumber;
  private long lastSkippedLineNumber;

  /** The number of malformed rows recorded for segments that contain NULs. */
  private long overwrittenRowCount;

  /** The parser that has paused between two top-level elements, or null. */
  private @Nullable XMLStreamReader2 pausedParser;

  XmlEventParser(
      XmlProlog prolog, XmlBlockReader source, ReadOptions options, ReadContext context) {
    this.prolog = prolog;
    this.context = context;
    batchDecoder = new XmlBatchDecoder(prolog, options, context);
    sampleStack = new XmlSampleStack(batchDecoder);
    // Twice the length that is decoded, because each CRLF becomes one character.
    maxTextLength =
        options.verbatim() ? Integer.MAX_VALUE : 2 * SampleDecoder.MAX_MESSAGE_BYTES + 2;
    isUrlProjected = options.isProjected(SampleField.URL);
    recoveryReader = new XmlRecoveryReader(source, () -> sampleStack.getInnermostSample() != null);
  }

  /** Returns whether the assumptions under which {@code block} was parsed are true. */
  boolean canMergeBlock(RegularBlock block) {
    return pausedParser != null && sampleStack.hasTransactionLabels(block.assumedTransactionLabels);
  }

  /** Emits the samples of {@code block}, which follows the text at whose end the parser paused. */
  void mergeRegularBlock(RegularBlock block) {
    batchDecoder.emitBlock(block, recoveryReader.getLineNumber() - 1);
    sampleStack.addTransactionLabels(block.transactionLabels);
    recoveryReader.skipRegularBlock(block);
    parserFirstLineNumber += block.lineCount;
    lastSkippedLineNumber = 0;
  }

  /** Parses until the end of the file, or of a block that ends after a top-level element. */
  void parseUntilPause() throws IOException {
    do {
      XMLStreamReader2 parser = pausedParser;
      pausedParser = null;
      try {
        if (parser == null) {
          parserFirstLineNumber = recoveryReader.getLineNumber();
          depth = 0;
          parser = (XMLStreamReader2) factory.createXMLStreamReader(recoveryReader);
        }
        if (parseEvents(parser)) {
          pausedParser = parser;
          return;
        }
      } catch (XMLStreamException | WstxLazyException e) {
        handleParseError(e instanceof WstxLazyException ? requireNonNull(e.getCause()) : e, parser);
      }
    } while (recoveryReader.resumeAtNextSegment());
    batchDecoder.finishDecoding();
    context.addOverwrittenRows(
        recoveryReader.getNulCount(), recoveryReader.getCharCount(), overwrittenRowCount);
    context.rejectMonitoringFile();
    recordTruncation();
  }

  private void recordTruncation() {
    XmlDocumentTracker documents = recoveryReader.getDocumentTracker();
    if (documents.isDocumentOpen()) {
      context.recordDataLoss(
          DataLoss.Type.TRUNCATED,
          "has no closing </testResults> tag, so an unknown part is missing");
    } else if (documents.hasUnclosedEarlierDocument()) {
      context.recordDataLoss(
          DataLoss.Type.TRUNCATED,
          "has an earlier run without a closing </testResults> tag, so an unknown part is missing");
    } else if (!prolog.hasRootTag()) {
      context.recordDataLoss(
          DataLoss.Type.TRUNCATED,
          "has no opening <testResults> tag, so an unknown part is missing");
    }
  }

  /** Returns true to pause, and false at the end of the text for {@code parser}. */
  private boolean parseEvents(XMLStreamReader2 parser) throws XMLStreamException {
    while (parser.hasNext()) {
      switch (parser.next()) {
        case XMLStreamConstants.START_ELEMENT -> handleStartElement(parser);
        case XMLStreamConstants.END_ELEMENT -> {
          handleEndElement();
          if (depth == 0
              && recoveryReader.isAtBlockEnd(parser.getLocationInfo().getEndingCharOffset())) {
            return true;
          }
        }
        case XMLStreamConstants.CHARACTERS -> {
          if (depth == 0 && !parser.isWhiteSpace()) {
            skipTopLevelText(parser);
          }
        }
        default -> {}
      }
    }
    return false;
  }

  private void handleStartElement(XMLStreamReader parser) throws XMLStreamException {
    String elementName = parser.getLocalName();
    XmlSample parent = sampleStack.getInnermostSample();
    depth++;

    boolean isSample =
        XmlSample.isSampleElement(elementName) || isPluginSample(elementName, parent);
    boolean startsSegment = recoveryReader.onStartTag(isSample);
    // A sample at the maximum depth may contain two more levels: an assertion and its message.
    if (depth > MAX_NESTING_DEPTH + (isSample ? 0 : 2)) {
      throw context.createLineException(
          getLineNumber(parser),
          "XML nested more than " + MAX_NESTING_DEPTH + " levels deep is not supported.");
    }
    if (isSample) {

      lastSkippedLineNumber = 0;
      sampleStack.openSample(
          new XmlSample(parser, getLineNumber(parser), depth, startsSegment, prolog.urlEncoded()));
    } else if (parent != null) {
      readChildElement(parser, parent);
    } else if (depth == 1) {
      recordMalformedRow(
          getLineNumber(parser),
          TextSanitizer.quoteValue(elementName) + " is not a sample element");
    }
  }

  private boolean isPluginSample(String elementName, @Nullable XmlSample parent) {
    int relativeDepth = depth - (parent == null ? 0 : parent.getDepth());
    boolean isInSubResults = parent != null && relativeDepth == 2 && parent.isInSubResults();
    return (relativeDepth == 1 || isInSubResults) && PluginElements.isPluginClass(elementName);
  }

  private void readChildElement(XMLStreamReader parser, XmlSample sample)
      throws XMLStreamException {
    String elementName = parser.getLocalName();
    if (sample.isPluginSample() && depth == sample.getDepth() + 1) {
      sample.setInSubResults(elementName.equals("subResults"));
      SampleField column = PluginElements.findColumn(elementName);
      if (column != null) {
        sample.setPluginField(column, readTextPrefix(parser));
        return;
      }
    }
    switch (elementName) {
      case "java.net.URL" ->
          sample.setIfEmpty(SampleField.URL, isUrlProjected ? readTextPrefix(parser) : elementName);
      case "assertionResult" ->
          sample.setIfEmpty(
              SampleField.FAILURE_MESSAGE, parser.getAttributeValue(null, "failureMessage"));
      case "failureMessage" ->
          sample.setIfEmpty(SampleField.FAILURE_MESSAGE, readTextPrefix(parser));
      default -> {}
    }
  }

  private String readTextPrefix(XMLStreamReader parser) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    for (int parentDepth = depth - 1; depth > parentDepth; ) {
      parser.next();
      depth += parser.isStartElement() ? 1 : parser.isEndElement() ? -1 : 0;
      if (parser.hasText() && text.length() < maxTextLength) {
        int length = Math.min(parser.getTextLength(), maxTextLength - text.length());
        text.append(parser.getTextCharacters(), parser.getTextStart(), length);
      }
    }
    return text.toString().replace("\r\n", "\n");
  }

  private void handleEndElement() throws XMLStreamException {
    XmlSample sample = sampleStack.getInnermostSample();
    if (sample != null && sample.getDepth() == depth) {
      sampleStack.closeSample();
      if (sample.startsSegment() && sampleStack.exceedsPendingLimit()) {
        throw new XMLStreamException("too many unindented samples in one sample");
      }
    }
    depth--;
  }

  /**
   * Records one malformed row per non-blank line of text between samples. Such text is a sample
   * without its start tag, or CSV rows.
   */
  private void skipTopLevelText(XMLStreamReader parser) {
    long lineNumber = getLineNumber(parser);
    for (String text : parser.getText().replace("\uFEFF", "").lines().toList()) {
      if (!text.isBlank()) {
        recordMalformedRow(lineNumber, "text outside any sample");
      }
      lineNumber++;
    }
  }

  /** Skips the rest of the segment, and records the samples that are lost with it. */
  private void handleParseError(Throwable error, @Nullable XMLStreamReader parser)
      throws IOException {
    if (error.getCause() instanceof IOException ioException) {
      throw ioException;
    }
    boolean isUnexpectedEof = error instanceof WstxEOFException;
    boolean isTruncated = isUnexpectedEof && recoveryReader.isExhausted();
    XmlSample outermostSample = sampleStack.getOutermostSample();
    long lineNumber = parser == null ? parserFirstLineNumber : getLineNumber(parser);
    String reason =
        isUnexpectedEof || sampleStack.exceedsPendingLimit()
            ? "a sample that is never closed"
            : "malformed XML";
    recoveryReader.skipSegment();
    // The first unparsed tag may be the one with the error.
    long extraRowCount =
        Math.max(0, sampleStack.discardOpenSamples() - 1)
            + Math.max(0, recoveryReader.getUnparsedSampleCount() - 1);
    if (recoveryReader.segmentHasNuls()) {
      reason = ReadContext.NUL_RANGE_REASON;
      overwrittenRowCount++;
    }
    recordMalformedRow(
        outermostSample == null ? lineNumber : outermostSample.getLineNumber(), reason);
    // The decoding job also updates the context.
    batchDecoder.flushBatch();
    context.addSkippedRows(extraRowCount);
    if (isTruncated) {
      context.markLastRowTruncated();
    }
  }

  private void recordMalformedRow(long lineNumber, String reason) {
    if (lineNumber != lastSkippedLineNumber) {
      batchDecoder.recordMalformedRow(lineNumber, reason);
    }
    lastSkippedLineNumber = lineNumber;
  }

  /** Returns the file line number at which the current event of {@code parser} starts. */
  private long getLineNumber(XMLStreamReader parser) {
    return parserFirstLineNumber + parser.getLocation().getLineNumber() - 1;
  }

  private static XMLInputFactory createInputFactory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(
        WstxInputProperties.P_INPUT_PARSING_MODE, WstxInputProperties.PARSING_MODE_FRAGMENT);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, ReadOptions.MAX_ROW_BYTES);
    return factory;
  }
}
