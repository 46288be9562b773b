package jtlanalyze.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a result file, in the order JMeter writes them. */
public enum SampleField {
  TIME_STAMP("timeStamp", "ts"),
  ELAPSED("elapsed", "t", "time"),
  LABEL("label", "lb"),
  RESPONSE_CODE("responseCode", "rc", "rs"),
  RESPONSE_MESSAGE("responseMessage", "rm"),
  THREAD_NAME("threadName", "tn"),
  DATA_TYPE("dataType", "dt"),
  SUCCESS("success", "s"),
  FAILURE_MESSAGE("failureMessage"),
  BYTES("bytes", "by"),
  SENT_BYTES("sentBytes", "sby"),
  GROUP_THREADS("grpThreads", "ng"),
  ALL_THREADS("allThreads", "na"),
  URL("URL"),
  FILENAME("Filename"),
  LATENCY("Latency", "lt"),
  ENCODING("Encoding", "de"),
  SAMPLE_COUNT("SampleCount", "sc"),
  ERROR_COUNT("ErrorCount", "ec"),
  HOSTNAME("Hostname", "hn"),
  IDLE_TIME("IdleTime", "it"),
  CONNECT("Connect", "ct");

  private static final Map<String, SampleField> BY_NORMALIZED_NAME = new HashMap<>();

  static {
    for (SampleField column : values()) {
      BY_NORMALIZED_NAME.put(normalizeName(column.headerName), column);
    }
  }

  private final String headerName;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> xmlAttributeNames;

  SampleField(String headerName, String... xmlAttributeNames) {
    this.headerName = headerName;
    this.xmlAttributeNames = List.of(xmlAttributeNames);
  }

  /** Returns the column for {@code name}, ignoring case, whitespace and punctuation, or null. */
  public static @Nullable SampleField findByName(String name) {
    return BY_NORMALIZED_NAME.get(normalizeName(name));
  }

  /** Returns the XML attribute names other than {@code headerName}, which old versions also use. */
  public List<String> getXmlAttributeNames() {
    return xmlAttributeNames;
  }

  /** Returns the CSV header name. */
  @Override
  public String toString() {
    return headerName;
  }

  private static String normalizeName(String name) {
    StringBuilder normalizedName = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isLetterOrDigit(c)) {
        normalizedName.append(Character.toLowerCase(c));
      }
    }
    return normalizedName.toString();
  }
}
