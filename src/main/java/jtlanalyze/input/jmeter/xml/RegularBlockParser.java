package jtlanalyze.input.jmeter.xml;

import static jtlanalyze.input.jmeter.xml.IrregularXmlException.requireRegular;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.ByteBlock;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.input.csv.InvalidFieldException;
import jtlanalyze.input.jmeter.decoding.SampleDecoder;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * The fast path: finds the fields of the samples in a block, and decodes them a column at a time.
 * It rejects a block unless it can prove that {@link XmlEventParser} would emit the same samples
 * and report nothing. Performance-critical; not thread-safe.
 */
final class RegularBlockParser {
  private static final int MAX_DEPTH = 32;
  private static final XmlLiteral CLASS_ATTRIBUTE_PREFIX = new XmlLiteral(" class=\"");

  private final XmlTokenizer tokenizer = new XmlTokenizer();
  private final XmlRowCollector collector;
  private final boolean isUrlProjected;
  private final ByteSliceCache<ElementName> nameCache = new ByteSliceCache<>(ElementName::parse);
  private final ElementName[] openElements = new ElementName[MAX_DEPTH];
  private final IndexedSample[] openSamples = new IndexedSample[MAX_DEPTH];
  private int elementCount;
  private int sampleCount;
  private boolean hasIndentedTag;
  private boolean hasUrl;

  /** The layout of the previous sample, which the next one probably has. */
  private AttributeLayout layout = new AttributeLayout(List.of("t"));

  RegularBlockParser(XmlProlog prolog, ReadOptions options) {
    collector = new XmlRowCollector(XmlBatchDecoder.createDecoder(prolog, options));
    isUrlProjected = options.isProjected(SampleField.URL);
    for (int i = 0; i < MAX_DEPTH; i++) {
      openSamples[i] = new IndexedSample(tokenizer);
    }
  }

  /** Returns null if {@code block} is not regular. The result is valid until the next call. */
  @Nullable RegularBlock parseBlock(ByteBlock block) {
    if (block.length == 0
        || block.length > ReadOptions.MAX_ROW_BYTES
        || block.bytes[block.length - 1] != '\n') {
      return null;
    }
    tokenizer.setInput(collector.startBlock(block));
    elementCount = 0;
    sampleCount = 0;
    hasIndentedTag = false;
    hasUrl = false;
    try {
      do {
        parseTopLevelSample();
      } while (tokenizer.getPosition() < block.length);
      RegularBlock result = collector.finishBlock();
      result.hasUrl = hasUrl;
      result.hasIndentedTag = hasIndentedTag;
      result.lineCount = tokenizer.getLineCount();
      result.charCount = tokenizer.getCharCount();
      return result;
    } catch (IrregularXmlException | InvalidFieldException e) {
      return null;
    }
  }

  private void parseTopLevelSample() {
    while (true) {
      hasIndentedTag = hasIndentedTag || tokenizer.measureIndent() > 0;
      if (elementCount > 0 && tokenizer.skipLiteral(openElements[elementCount - 1].endTag())) {
        closeElement();
      } else {
        parseStartTag();
      }
      if (elementCount == 0) {
        tokenizer.skipWhitespace();
        return;
      }
      tokenizer.skipText();
    }
  }

  private void parseStartTag() {
    int indent = tokenizer.measureIndent();
    requireRegular(tokenizer.skipChar('<') && elementCount < MAX_DEPTH);
    int nameOffset = tokenizer.getPosition();
    ElementName element = nameCache.get(tokenizer.readElementName());
    int nameEndOffset = tokenizer.getPosition();
    ElementName.Type type = element.type();
    if (type == ElementName.Type.SAMPLE) {
      // The nesting must be the one that XmlRecoveryReader infers from the indentation.
      requireRegular(elementCount == 0 ? indent == 0 : indent > 0);
      parseSampleAttributes(openSamples[sampleCount++]);
    } else {
      requireRegular(elementCount > 0);
      if (tokenizer.skipLiteral(CLASS_ATTRIBUTE_PREFIX)) {
        tokenizer.skipAttributeValue();
      }
    }
    openElements[elementCount++] = element;
    tokenizer.skipChar(' ');
    boolean isEmptyElement = tokenizer.skipChar('/');
    requireRegular(tokenizer.skipChar('>'));
    hasUrl |= type == ElementName.Type.URL;
    if (type == ElementName.Type.FAILURE_MESSAGE) {
      parseTextField(AttributeLayout.FAILURE_MESSAGE_COLUMN, isEmptyElement);
    } else if (type == ElementName.Type.URL && isUrlProjected) {
      parseTextField(AttributeLayout.URL_COLUMN, isEmptyElement);
    } else if (type == ElementName.Type.URL) {
      // Only the presence of a URL matters, so any text can represent it.
      openSamples[sampleCount - 1].setIfBlank(
          AttributeLayout.URL_COLUMN, nameOffset, nameEndOffset);
    }
    if (isEmptyElement) {
      closeElement();
    }
  }

  private void parseSampleAttributes(IndexedSample sample) {
    sample.lineNumber = tokenizer.getLineCount() + 1;
    sample.setField(AttributeLayout.URL_COLUMN, 0, 0);
    sample.setField(AttributeLayout.FAILURE_MESSAGE_COLUMN, 0, 0);
    XmlLiteral[] valuePrefixes = layout.valuePrefixes;
    int attributeCount = 0;
    while (attributeCount < valuePrefixes.length
        && tokenizer.skipLiteral(valuePrefixes[attributeCount])) {
      parseAttributeValue(sample, attributeCount++);
    }
    if (attributeCount < valuePrefixes.length || skipAttributeSeparator()) {
      parseNewLayout(sample, attributeCount);
    }
    sample.layout = layout;
  }

  /** Parses the attributes after the first {@code attributeCount}, which match {@code layout}. */
  private void parseNewLayout(IndexedSample sample, int attributeCount) {
    List<String> names = new ArrayList<>(layout.names.subList(0, attributeCount));
    boolean hasAttribute = attributeCount == layout.names.size() || skipAttributeSeparator();
    for (; hasAttribute; hasAttribute = skipAttributeSeparator()) {
      requireRegular(
          AttributeLayout.FIRST_ATTRIBUTE_COLUMN + names.size() < AttributeLayout.MAX_COLUMN_COUNT);
      names.add(ElementName.decodeName(tokenizer.readAttributeName()));
      parseAttributeValue(sample, names.size() - 1);
    }
    // Without "t", XmlSample looks for the long names of old versions.
    requireRegular(names.contains("t"));
    layout = new AttributeLayout(names);
  }

  /** Advances over a space, and returns whether an attribute follows it. */
  private boolean skipAttributeSeparator() {
    return tokenizer.skipChar(' ') && !tokenizer.isAt('/') && !tokenizer.isAt('>');
  }

  private void parseAttributeValue(IndexedSample sample, int attributeIndex) {
    int startOffset = tokenizer.getPosition();
    int endOffset = tokenizer.skipAttributeValue();
    if (tokenizer.isEscaped(startOffset)) {
      endOffset = tokenizer.unescapeValue(startOffset, endOffset, false);
    }
    sample.setField(
        AttributeLayout.FIRST_ATTRIBUTE_COLUMN + attributeIndex, startOffset, endOffset);
  }

  /** Parses the text and the end tag of the innermost element. */
  private void parseTextField(int columnIndex, boolean isEmptyElement) {
    IndexedSample sample = openSamples[sampleCount - 1];
    if (isEmptyElement) {
      sample.setIfBlank(columnIndex, 0, 0);
      return;
    }
    int startOffset = tokenizer.getPosition();
    tokenizer.skipText();
    int endOffset = tokenizer.getPosition();
    hasIndentedTag = hasIndentedTag || tokenizer.measureIndent() > 0;
    requireRegular(tokenizer.skipLiteral(openElements[--elementCount].endTag()));
    if (tokenizer.isEscaped(startOffset)) {
      endOffset = tokenizer.unescapeValue(startOffset, endOffset, true);
    }
    // XmlEventParser decides from a prefix whether a long text is blank.
    int prefixEndOffset = startOffset + SampleDecoder.MAX_MESSAGE_BYTES;
    requireRegular(endOffset <= prefixEndOffset || !sample.isBlank(startOffset, prefixEndOffset));
    sample.setIfBlank(columnIndex, startOffset, endOffset);
  }

  private void closeElement() {
    if (openElements[--elementCount].type() == ElementName.Type.SAMPLE) {
      collector.addRow(openSamples, --sampleCount);
    }
  }
}
