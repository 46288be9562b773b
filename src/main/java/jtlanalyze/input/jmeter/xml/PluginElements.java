package jtlanalyze.input.jmeter.xml;

import java.util.List;
import java.util.Map;
import jtlanalyze.model.SampleField;
import org.jspecify.annotations.Nullable;

/**
 * The element names in plugins' samples. JMeter saves a subclass of SampleResult in XStream's
 * default form: an element named after the class, with one child element per Java field.
 */
final class PluginElements {
  private static final Map<String, SampleField> COLUMNS_BY_ELEMENT =
      Map.ofEntries(
          Map.entry("timeStamp", SampleField.TIME_STAMP),
          Map.entry("startTime", SampleField.TIME_STAMP),
          Map.entry("elapsedTime", SampleField.ELAPSED),
          Map.entry("time", SampleField.ELAPSED),
          Map.entry("label", SampleField.LABEL),
          Map.entry("responseCode", SampleField.RESPONSE_CODE),
          Map.entry("responseMessage", SampleField.RESPONSE_MESSAGE),
          Map.entry("threadName", SampleField.THREAD_NAME),
          Map.entry("dataType", SampleField.DATA_TYPE),
          Map.entry("success", SampleField.SUCCESS),
          Map.entry("bytes", SampleField.BYTES),
          Map.entry("sentBytes", SampleField.SENT_BYTES),
          Map.entry("groupThreads", SampleField.GROUP_THREADS),
          Map.entry("allThreads", SampleField.ALL_THREADS),
          Map.entry("location", SampleField.URL),
          Map.entry("latency", SampleField.LATENCY),
          Map.entry("idleTime", SampleField.IDLE_TIME),
          Map.entry("connectTime", SampleField.CONNECT));

  private static final List<String> READING_CLASS_SUFFIXES =
      List.of(
          ".PerfMonSampleResult",
          ".JMXMonSampleResult",
          ".DbMonSampleResult",
          ".SSHMonSampleResult");

  private PluginElements() {}

  /** Returns whether {@code elementName} is a qualified name of a class outside the JDK. */
  static boolean isPluginClass(String elementName) {
    return elementName.indexOf('.') > 0 && !elementName.startsWith("java.");
  }

  static boolean isReadingClass(String elementName) {
    return READING_CLASS_SUFFIXES.stream().anyMatch(elementName::endsWith);
  }

  /** Returns the column that a direct child named {@code elementName} contains, or null. */
  static @Nullable SampleField findColumn(String elementName) {
    return COLUMNS_BY_ELEMENT.get(elementName);
  }
}
