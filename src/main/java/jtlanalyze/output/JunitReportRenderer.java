package jtlanalyze.output;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import jtlanalyze.text.TextSanitizer;

/** Renders junit.xml, which CI servers display as test results. */
public final class JunitReportRenderer {
  /** The status of a test case and the name of its XML element. */
  public enum TestStatus {
    PASSED("system-out"),
    FAILED("failure"),
    ERROR("error"),
    SKIPPED("skipped");

    private final String elementName;

    TestStatus(String elementName) {
      this.elementName = elementName;
    }
  }

  /**
   * A test case. {@code message} is also written as the element body, because GitLab displays only
   * the body.
   */
  public record TestCase(String name, TestStatus status, String message) {}

  /** The test cases of one result file or comparison. */
  public record TestSuite(String name, List<TestCase> testCases) {}

  private JunitReportRenderer() {}

  public static TextContent renderReport(List<TestSuite> suites) {
    return out -> {
      try {
        XMLStreamWriter xml = new WstxOutputFactory().createXMLStreamWriter(out);
        xml.writeStartDocument("UTF-8", "1.0");
        writeStartElement(xml, 0, "testsuites", "jtl-analyze");
        writeCounts(xml, suites.stream().flatMap(suite -> suite.testCases.stream()).toList());
        Map<String, Integer> occurrencesByQualifiedName = new HashMap<>();
        for (TestSuite suite : suites) {
          writeSuite(xml, suite, occurrencesByQualifiedName);
        }
        writeEndElement(xml, 0);
        xml.flush();
        out.write('\n');
      } catch (XMLStreamException e) {
        throw new IOException(e.getMessage(), e);
      }
    };
  }

  private static void writeSuite(
      XMLStreamWriter xml, TestSuite suite, Map<String, Integer> occurrencesByQualifiedName)
      throws XMLStreamException {
    writeStartElement(xml, 1, "testsuite", suite.name);
    writeCounts(xml, suite.testCases);
    // Jenkins treats the text before the last dot as a package, and would show shop.jtl as "jtl".
    String className = TextSanitizer.sanitizeDocumentLine(suite.name).replace('.', '_');
    for (TestCase testCase : suite.testCases) {
      // GitLab ignores test cases with duplicate names.
      int occurrence =
          occurrencesByQualifiedName.merge(
              className + "." + TextSanitizer.sanitizeDocumentLine(testCase.name), 1, Integer::sum);
      writeStartElement(
          xml, 2, "testcase", occurrence == 1 ? testCase.name : testCase.name + " #" + occurrence);
      xml.writeAttribute("classname", className);
      xml.writeAttribute("time", "0");
      xml.writeStartElement(testCase.status.elementName);
      if (testCase.status != TestStatus.PASSED) {
        xml.writeAttribute("message", TextSanitizer.sanitizeDocumentLine(testCase.message));
      }
      xml.writeCharacters(TextSanitizer.sanitizeDocumentText(testCase.message));
      xml.writeEndElement();
      xml.writeEndElement();
    }
    writeEndElement(xml, 1);
  }

  private static void writeCounts(XMLStreamWriter xml, List<TestCase> testCases)
      throws XMLStreamException {
    xml.writeAttribute("tests", Integer.toString(testCases.size()));
    xml.writeAttribute("failures", formatCaseCount(testCases, TestStatus.FAILED));
    xml.writeAttribute("errors", formatCaseCount(testCases, TestStatus.ERROR));
    xml.writeAttribute("skipped", formatCaseCount(testCases, TestStatus.SKIPPED));
  }

  private static String formatCaseCount(List<TestCase> testCases, TestStatus status) {
    return Long.toString(testCases.stream().filter(testCase -> testCase.status == status).count());
  }

  private static void writeStartElement(
      XMLStreamWriter xml, int depth, String elementName, String name) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(elementName);
    xml.writeAttribute("name", TextSanitizer.sanitizeDocumentLine(name));
  }

  private static void writeEndElement(XMLStreamWriter xml, int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }
}
