package jtlanalyze.input.jmeter;

import static java.util.stream.Collectors.joining;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Creates CSV test input in JMeter 5's default format. */
public final class CsvFixtures {
  public static final long START_MS = 1_730_260_560_000L;
  public static final String HEADER =
      "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,"
          + "failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n";

  private CsvFixtures() {}

  /** Creates a successful row that starts {@code offsetMs} after {@link #START_MS}. */
  public static String createRow(long offsetMs, int elapsedMs, String label) {
    return createRow(offsetMs, elapsedMs, label, "");
  }

  /** Creates a row that is a failure if {@code failureMessage} is not empty. */
  public static String createRow(
      long offsetMs, int elapsedMs, String label, String failureMessage) {
    return String.join(
        ",",
        Long.toString(START_MS + offsetMs),
        Integer.toString(elapsedMs),
        quoteField(label),
        "200,OK,Users 1-1,text",
        Boolean.toString(failureMessage.isEmpty()),
        quoteField(failureMessage),
        "512,64,5,5,http://shop.example/,0,0,0\n");
  }

  /** Creates {@code rowCount} successful "Home" rows, 10 ms apart, with 100 ms elapsed time. */
  public static String createRows(int rowCount) {
    return createRows(rowCount, i -> createRow(i * 10L, 100, "Home"));
  }

  public static String createRows(int rowCount, IntFunction<String> rowFactory) {
    return IntStream.range(0, rowCount).mapToObj(rowFactory).collect(joining());
  }

  private static String quoteField(String text) {
    boolean needsQuotes = text.chars().anyMatch(c -> ",\"\r\n".indexOf(c) >= 0);
    return needsQuotes ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
