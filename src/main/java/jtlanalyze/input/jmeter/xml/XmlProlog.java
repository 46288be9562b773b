package jtlanalyze.input.jmeter.xml;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.jmeter.decoding.PrefixValues;
import jtlanalyze.model.SampleField;

/**
 * The properties of an XML file that are detected from its first bytes.
 *
 * @param prefixText the first bytes of the file, one character each
 * @param hasRootTag false if the file begins with a sample
 * @param urlEncoded whether text attributes are URL-encoded, as in the oldest files
 */
record XmlProlog(String prefixText, boolean hasRootTag, boolean urlEncoded)
    implements PrefixValues {
  private static final Pattern ROOT_TAG_PATTERN = Pattern.compile("<([A-Za-z][\\w:.-]*)([^>]*)");

  /** Parses {@code prefixText}, rejecting markup that is not a JMeter result file. */
  static XmlProlog parse(String prefixText, String fileName) {
    Matcher rootMatcher =
        ROOT_TAG_PATTERN.matcher(prefixText.replaceAll("(?s)<!--.{0,2000}?-->", ""));
    String rootName = rootMatcher.find() ? rootMatcher.group(1) : "";
    if (rootName.equals("jmeterTestPlan")) {
      throw UnsupportedFormatException.createForUnrelatedFormat(
          fileName,
          "is a JMeter test plan, not its results. Run it with: jmeter -n -t PLAN -l results.jtl");
    }
    if (!rootName.equals("testResults") && !XmlSample.isSampleElement(rootName)) {
      throw UnsupportedFormatException.createForUnrelatedFormat(
          fileName, "is not a JMeter result file: it is markup without a testResults element.");
    }
    if (prefixText.lastIndexOf("<!DOCTYPE", prefixText.indexOf("<" + rootName)) >= 0) {
      throw new UserException(
          fileName + " has a DOCTYPE, which JMeter never writes and which is not read. Remove it.");
    }
    return new XmlProlog(
        prefixText,
        rootName.equals("testResults"),
        rootName.equals("testResults")
            && !rootMatcher.group(2).matches("(?s).*version\\s*=\\s*[\"'](?!1\\.0).*"));
  }

  @Override
  public List<String> readValues(SampleField column) {
    return readAttributeValues(String.join("|", column.getXmlAttributeNames()));
  }

  @Override
  public List<String> readVariableValues(String variableName) {
    return readAttributeValues(Pattern.quote(variableName));
  }

  private List<String> readAttributeValues(String nameRegex) {
    return Pattern.compile("\\s(?:" + nameRegex + ")=\"([^\"]*)\"")
        .matcher(prefixText)
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}
