package jtlanalyze.input.jmeter;

/** Creates XML test input with JMeter's formatting. */
final class XmlFixtures {
  static final String DOCUMENT_START =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testResults version=\"1.2\">\n";
  static final String DOCUMENT_END = "\n</testResults>\n";

  private XmlFixtures() {}

  static String createSampleElement(String label, String... childElements) {
    String startTagPrefix =
        "<httpSample t=\"100\" ts=\""
            + CsvFixtures.START_MS
            + "\" s=\"true\" lb=\""
            + label
            + "\" rc=\"200\" rm=\"OK\" tn=\"Users 1-1\" dt=\"text\" by=\"512\"";
    return childElements.length == 0
        ? startTagPrefix + "/>\n"
        : startTagPrefix + ">\n" + String.join("", childElements).indent(2) + "</httpSample>\n";
  }

  static String createResponseDataElement(String text) {
    return "<responseData class=\"java.lang.String\">" + text + "</responseData>\n";
  }

  /** Creates a sample in the form that JMeter uses for a plugin's subclass of SampleResult. */
  static String createPluginElement(
      String className, String label, long elapsedMs, boolean isSuccess, String... childElements) {
    String children =
        """
        <saveConfig><time>true</time><label>true</label><success>true</success></saveConfig>
        <label>%s</label>
        <timeStamp>%s</timeStamp>
        %s<success>%s</success>
        <elapsedTime>%s</elapsedTime>
        """
            .formatted(
                label, CsvFixtures.START_MS, String.join("", childElements), isSuccess, elapsedMs);
    return "<" + className + ">\n" + children.indent(2) + "</" + className + ">\n";
  }
}
