package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamReader;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.jmeter.decoding.SampleDecoder;
import jtlanalyze.input.jmeter.decoding.SampleFieldAccessor;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleRole;
import org.jspecify.annotations.Nullable;

/** The fields of one sample element, collected between its start and end tags. */
final class XmlSample implements SampleFieldAccessor {
  private static final Map<String, SampleField> COLUMNS_BY_ATTRIBUTE = new HashMap<>();
  private static final Map<String, SampleField> COLUMNS_BY_LONG_ATTRIBUTE = new HashMap<>();
  private static final byte[] EMPTY_BYTES = {};

  static {
    for (SampleField column : SampleField.values()) {
      column.getXmlAttributeNames().forEach(name -> COLUMNS_BY_ATTRIBUTE.put(name, column));
      COLUMNS_BY_LONG_ATTRIBUTE.put(column.toString(), column);
    }
    COLUMNS_BY_LONG_ATTRIBUTE.put("time", requireNonNull(COLUMNS_BY_ATTRIBUTE.remove("time")));
  }

  private final @Nullable String[] values = new String[SampleField.values().length];
  private final ByteSlice slice = new ByteSlice();
  private final long lineNumber;
  private final String elementName;
  private final int depth;
  private final boolean startsSegment;
  private boolean nestedInRequest;
  private boolean inSubResults;
  private List<String> variableNames = List.of();
  private List<String> variableValues = List.of();
  private int charCount;

  /**
   * @param depth the nesting depth of {@code element}; 1 at the top level
   * @param startsSegment whether {@code element} is top-level according to its indentation
   * @param urlEncoded whether text attributes are URL-encoded, as in the oldest files
   */
  XmlSample(
      XMLStreamReader element,
      long lineNumber,
      int depth,
      boolean startsSegment,
      boolean urlEncoded) {
    this.lineNumber = lineNumber;
    this.depth = depth;
    this.startsSegment = startsSegment;
    elementName = element.getLocalName();
    // Sample variables are also attributes, so long names are used only if "t" is absent.
    readAttributes(element, COLUMNS_BY_ATTRIBUTE, urlEncoded);
    if (!hasField(SampleField.ELAPSED)) {
      readAttributes(element, COLUMNS_BY_LONG_ATTRIBUTE, urlEncoded);
      variableNames = List.of();
    }
  }

  static boolean isSampleElement(String name) {
    return switch (name) {
      case "httpSample", "sample", "statSample", "sampleResult" -> true;
      default -> false;
    };
  }

  /** Returns the column of an attribute of a sample that has "t", or null for a variable. */
  static @Nullable SampleField findColumn(String attributeName) {
    return COLUMNS_BY_ATTRIBUTE.get(attributeName);
  }

  /** Returns the approximate number of characters stored. */
  int getCharCount() {
    return charCount;
  }

  long getLineNumber() {
    return lineNumber;
  }

  int getDepth() {
    return depth;
  }

  boolean startsSegment() {
    return startsSegment;
  }

  /** Returns whether the fields are child elements; see {@link PluginElements}. */
  boolean isPluginSample() {
    return !isSampleElement(elementName);
  }

  boolean isServerReading() {
    return isPluginSample() && PluginElements.isReadingClass(elementName);
  }

  /** Returns whether the current child element of a plugin's sample is its list of sub-results. */
  boolean isInSubResults() {
    return inSubResults;
  }

  void setInSubResults(boolean isInside) {
    inSubResults = isInside;
  }

  void setNestedInRequest(boolean isNested) {
    nestedInRequest = isNested;
  }

  SampleRole detectRole() {
    return resolveRole(SampleDecoder.detectRole(this), nestedInRequest);
  }

  /** Combines the {@code role} that a sample's fields indicate with its nesting. */
  static SampleRole resolveRole(SampleRole role, boolean nestedInRequest) {
    if (role.isTransaction()) {
      return role;
    }
    return nestedInRequest
        ? SampleRole.SUB_RESULT
        : role.hasNoMetadata() ? SampleRole.REQUEST_WITHOUT_METADATA : SampleRole.REQUEST;
  }

  String getValue(SampleField column) {
    return requireNonNullElse(values[column.ordinal()], "");
  }

  void setIfEmpty(SampleField column, @Nullable String value) {
    if (value != null && getValue(column).isBlank()) {
      values[column.ordinal()] = value;
      charCount += value.length();
    }
  }

  /** Sets a field of a plugin's sample. One that never ended has timeStamp 0, but a startTime. */
  void setPluginField(SampleField column, String value) {
    if (column == SampleField.TIME_STAMP && getValue(column).equals("0")) {
      values[column.ordinal()] = null;
    }
    setIfEmpty(column, value);
  }

  @Override
  public boolean hasField(SampleField column) {
    return values[column.ordinal()] != null;
  }

  @Override
  public ByteSlice getField(SampleField column) {
    String value = values[column.ordinal()];
    byte[] bytes = value == null ? EMPTY_BYTES : value.getBytes(UTF_8);
    return slice.set(bytes, 0, bytes.length);
  }

  @Override
  public List<String> getVariableNames() {
    return variableNames;
  }

  @Override
  public ByteSlice getVariable(int variableIndex) {
    byte[] bytes = variableValues.get(variableIndex).getBytes(UTF_8);
    return slice.set(bytes, 0, bytes.length);
  }

  private void addVariable(String name, String value) {
    if (variableNames.isEmpty()) {
      variableNames = new ArrayList<>();
      variableValues = new ArrayList<>();
    }
    variableNames.add(name);
    variableValues.add(value);
    charCount += value.length();
  }

  private void readAttributes(
      XMLStreamReader element, Map<String, SampleField> columnsByAttribute, boolean urlEncoded) {
    for (int i = 0, attributeCount = element.getAttributeCount(); i < attributeCount; i++) {
      String name = element.getAttributeLocalName(i);
      SampleField column = columnsByAttribute.get(name);
      if (column != null && (!hasField(column) || name.equals("rs"))) {
        String value = element.getAttributeValue(i);
        values[column.ordinal()] = urlEncoded ? decodeUrlEncoding(value) : value;
        charCount += value.length();
      } else if (column == null) {
        addVariable(name, element.getAttributeValue(i));
      }
    }
  }

  /**
   * URL-decodes {@code value} unless it contains a space or an invalid % escape. Other tools also
   * omit the version attribute but do not URL-encode.
   */
  private static String decodeUrlEncoding(String value) {
    try {
      return value.contains(" ") ? value : URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      return value;
    }
  }
}
