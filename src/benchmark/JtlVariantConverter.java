import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Converts a JtlGenerator file to another variant. Requires jtl-analyze.jar on the class path.
 *
 * <p>{@code java JtlVariantConverter.java dates|crlf|shuffled|failing|xml IN OUT}
 */
public class JtlVariantConverter {
  private static final DateTimeFormatter TIMESTAMP_FORMAT =
      DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS").withZone(ZoneOffset.UTC);

  /** The XML attribute name per JtlGenerator column; empty if the column is a child element. */
  private static final String[] ATTRIBUTE_NAMES =
      "ts,t,lb,rc,rm,tn,dt,s,,by,sby,ng,na,,lt,it,ct".split(",");

  private static final int SUCCESS_INDEX = 7;
  private static final int FAILURE_MESSAGE_INDEX = 8;
  private static final int URL_INDEX = 13;

  public static void main(String[] args) throws IOException {
    String variant = args[0];
    CsvParserSettings parserSettings = new CsvParserSettings();
    parserSettings.setNullValue("");
    CsvParser parser = new CsvParser(parserSettings);
    parser.beginParsing(Files.newBufferedReader(Path.of(args[1])));
    CsvWriterSettings writerSettings = new CsvWriterSettings();
    writerSettings.setQuoteEscapingEnabled(true);
    writerSettings.getFormat().setLineSeparator(variant.equals("crlf") ? "\r\n" : "\n");
    CsvWriter csvWriter = new CsvWriter(writerSettings);
    String lineSeparator = writerSettings.getFormat().getLineSeparatorString();
    Random random = new Random(1);
    List<byte[]> bufferedRows = new ArrayList<>();

    try (Writer writer = Files.newBufferedWriter(Path.of(args[2]))) {
      String header = csvWriter.writeRowToString(parser.parseNext()) + lineSeparator;
      writer.write(
          variant.equals("xml")
              ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testResults version=\"1.2\">\n"
              : header);
      for (String[] row = parser.parseNext(); row != null; row = parser.parseNext()) {
        if (variant.equals("dates")) {
          row[0] = TIMESTAMP_FORMAT.format(Instant.ofEpochMilli(Long.parseLong(row[0])));
        } else if (variant.equals("failing") && random.nextBoolean()) {
          row[SUCCESS_INDEX] = "false";
          row[FAILURE_MESSAGE_INDEX] = createLongFailureMessage(random);
        }
        String text =
            variant.equals("xml")
                ? formatXmlElement(row)
                : csvWriter.writeRowToString(row) + lineSeparator;
        if (variant.equals("shuffled")) {
          bufferedRows.add(text.getBytes(UTF_8));
        } else {
          writer.write(text);
        }
      }
      Collections.shuffle(bufferedRows, random);
      for (byte[] row : bufferedRows) {
        writer.write(new String(row, UTF_8));
      }
      writer.write(variant.equals("xml") ? "</testResults>\n" : "");
    }
  }

  /** Creates a distinct message per call, like an assertion that includes the response body. */
  private static String createLongFailureMessage(Random random) {
    return "Test failed: text expected to contain /\"status\":\"ok\"/\n****** received:\n{\"status\":\"error\",\"request\":"
        + random.nextInt(1_000_000_000)
        + ",\"took\":"
        + random.nextInt(5000)
        + "}\n"
        + "com.example.shop.OrderException: no stock for item "
        + random.nextInt(100_000)
        + "\n"
        + "\tat com.example.shop.Orders.place(Orders.java:118)\n".repeat(4);
  }

  private static String formatXmlElement(String[] row) {
    String elementName = row[URL_INDEX].equals("null") ? "sample" : "httpSample";
    StringBuilder xml = new StringBuilder("<").append(elementName);
    for (int i = 0; i < row.length; i++) {
      if (!ATTRIBUTE_NAMES[i].isEmpty()) {
        xml.append(' ')
            .append(ATTRIBUTE_NAMES[i])
            .append("=\"")
            .append(escapeXml(row[i]))
            .append('"');
      }
    }
    xml.append(">\n");
    if (!row[FAILURE_MESSAGE_INDEX].isEmpty()) {
      xml.append(
              "  <assertionResult>\n    <name>status</name>\n    <failure>true</failure>\n    <error>false</error>\n")
          .append("    <failureMessage>")
          .append(escapeXml(row[FAILURE_MESSAGE_INDEX]))
          .append("</failureMessage>\n  </assertionResult>\n");
    }
    if (!row[URL_INDEX].equals("null")) {
      xml.append("  <java.net.URL>").append(escapeXml(row[URL_INDEX])).append("</java.net.URL>\n");
    }
    return xml.append("</").append(elementName).append(">\n").toString();
  }

  private static String escapeXml(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
  }
}
