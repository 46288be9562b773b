package jtlanalyze.baseline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.FilterTerm;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;
import jtlanalyze.quality.DataQualityAssessment;
import jtlanalyze.quality.DataQualityIssue;

/** Reads the output of {@link BaselineWriter} and skips all other keys of summary.json. */
public final class BaselineReader {
  private static final int PEEK_BYTE_COUNT = 256;

  // Label names are JSON field names, so their count and length are unbounded.
  private static final JsonFactory JSON_FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(Integer.MAX_VALUE).build())
          .build();

  private final String sourceName;
  private final JsonParser parser;
  private final Map<String, String> valuesByKey = new HashMap<>();
  private final List<FilterTerm> filters = new ArrayList<>();
  private final SortedMap<LabelKey, LabelSnapshot> labelSnapshots = new TreeMap<>();

  private BaselineReader(String sourceName, JsonParser parser) {
    this.sourceName = sourceName;
    this.parser = parser;
  }

  /**
   * Returns whether {@code in} starts with JSON in any Unicode encoding. Restores the stream
   * position.
   */
  public static boolean isJson(BufferedInputStream in) throws IOException {
    in.mark(PEEK_BYTE_COUNT);
    String prefix = new String(in.readNBytes(PEEK_BYTE_COUNT), ISO_8859_1);
    in.reset();
    return prefix.matches(
        "(?s)[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*(\\{|\\[[\\s\\x00]*[{\\[\\]]).*");
  }

  public static RunSnapshot readSnapshot(String sourceName, InputStream in) throws IOException {
    try (JsonParser parser = JSON_FACTORY.createParser(in)) {
      return new BaselineReader(sourceName, parser).readSummary();
    } catch (JsonProcessingException e) {
      throw createMalformedException(
          sourceName,
          "invalid JSON"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr()),
          e);
    } catch (CharConversionException | IllegalArgumentException | ArithmeticException e) {
      throw createMalformedException(sourceName, String.valueOf(e.getMessage()), e);
    }
  }

  private static UserException createMalformedException(
      String sourceName, String reason, Exception cause) {
    UserException exception =
        new UserException(
            sourceName
                + " is malformed or truncated ("
                + reason
                + "). Create the summary again from its result file.");
    exception.initCause(cause);
    return exception;
  }

  private RunSnapshot readSummary() throws IOException {
    boolean hasSchema = false;
    boolean hasTotals = false;
    boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
    while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      JsonToken valueToken = parser.nextToken();
      hasTotals |= key.equals("netTotal");
      if (key.equals("schema") && valueToken == JsonToken.VALUE_NUMBER_INT) {
        hasSchema = true;
        rejectNewerVersion(BaselineWriter.SCHEMA_VERSION);
      } else if (key.equals("baseline") && valueToken == JsonToken.START_OBJECT) {
        readBaseline();
      } else {
        parser.skipChildren();
      }
    }
    if (hasSchema && valuesByKey.containsKey("version")) {
      return buildSnapshot();
    }
    throw hasSchema && hasTotals
        ? new UserException(
            sourceName
                + " has no \"baseline\" to compare with. Create the summary again from its result file.")
        : new NotSummaryException(sourceName);
  }

  private void readBaseline() throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      JsonToken valueToken = parser.nextToken();
      Optional<LabelKind> kind =
          BaselineWriter.LABEL_KINDS.stream()
              .filter(labelKind -> labelKind.getKey().equals(key))
              .findAny();
      valuesByKey.put(key, parser.getText());
      if (key.equals("version") && valueToken == JsonToken.VALUE_NUMBER_INT) {
        rejectNewerVersion(BaselineWriter.FORMAT_VERSION);
      } else if (key.equals("filters") && valueToken == JsonToken.START_ARRAY) {
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          filters.add(FilterTerm.parse(parser.getText()));
        }
      } else if (kind.isPresent() && valueToken == JsonToken.START_OBJECT) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          LabelKey label = new LabelKey(parser.currentName(), kind.get());
          labelSnapshots.put(
              label,
              LabelSnapshotCodec.decodeSnapshot(
                  label.name(), String.valueOf(parser.nextTextValue())));
        }
      } else {
        parser.skipChildren();
      }
    }
  }

  private RunSnapshot buildSnapshot() {
    getRequiredValue("filters");
    BaselineWriter.LABEL_KINDS.forEach(kind -> getRequiredValue(kind.getKey()));
    return new RunSnapshot(
        sourceName,
        new RunSnapshot.RunMetadata(
            getRequiredLong("startMs"),
            getRequiredLong("activeMs"),
            Math.toIntExact(getRequiredLong("peakThreads")),
            getRequiredValue("outcomesKnown").equals("true"),
            !"false".equals(valuesByKey.get("percentilesKnown")),
            Math.toIntExact(getRequiredLong("runs")),
            getRequiredLong("rows"),
            getRequiredLong("skippedRows"),
            restoreDataQuality()),
        filters,
        LabelSnapshotCodec.decodeSnapshot("netTotal", getRequiredValue("netTotal")),
        labelSnapshots);
  }

  /** A summary records which kinds of issue its input had, but not in which file. */
  private DataQualityAssessment restoreDataQuality() {
    List<DataQualityIssue> issues = new ArrayList<>();
    int runCount = Math.toIntExact(getRequiredLong("runs"));
    if (runCount > 1) {
      issues.add(new DataQualityIssue.MultipleRuns(sourceName, runCount));
    }
    long lostRowCount =
        getRequiredLong(valuesByKey.containsKey("lostRows") ? "lostRows" : "skippedRows");
    if ("true".equals(valuesByKey.get("unreadInput"))) {
      issues.add(
          new DataQualityIssue.MissingData(
              new DataLoss(
                  sourceName,
                  DataLoss.Type.UNREAD,
                  "was created from an input that was empty or could not be read"),
              0));
    } else if (!getRequiredValue("damaged").equals("false")) {
      lostRowCount = Math.max(1, lostRowCount);
      issues.add(new DataQualityIssue.MalformedRows(sourceName, lostRowCount, lostRowCount));
    }
    return new DataQualityAssessment(getRequiredLong("rows"), lostRowCount, issues);
  }

  private void rejectNewerVersion(int maxSupportedVersion) throws IOException {
    if (parser.getLongValue() > maxSupportedVersion) {
      throw new UserException(
          sourceName + " was written by a newer jtl-analyze. Upgrade, or specify its result file.");
    }
  }

  private long getRequiredLong(String key) {
    return getRequiredValue(key).equals("null") ? 0 : Long.parseLong(getRequiredValue(key));
  }

  private String getRequiredValue(String key) {
    String value = valuesByKey.get(key);
    if (value == null) {
      throw new IllegalArgumentException("missing key baseline." + key);
    }
    return value;
  }
}
