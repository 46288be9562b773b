import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes consecutive copies of a CSV or XML file that JMeter recorded, each with later timestamps,
 * until the output has at least the given number of samples.
 *
 * <p>{@code java RecordingRepeater.java IN OUT ROWS}
 */
public class RecordingRepeater {
  private static final Pattern TIMESTAMP = Pattern.compile("(?m)(?:^|(?<= ts=\"))\\d{13}");
  private static final long MAX_RECORDING_MS = 86_400_000;
  private static final String XML_END_TAG = "</testResults>\n";

  public static void main(String[] args) throws IOException {
    String text = Files.readString(Path.of(args[0]));
    boolean isXml = text.startsWith("<?xml");
    int bodyOffset = text.indexOf('\n', isXml ? text.indexOf("<testResults") : 0) + 1;
    String body = text.substring(bodyOffset).replace(XML_END_TAG, "");
    String[] fragments = TIMESTAMP.split(body);
    long[] timestamps =
        TIMESTAMP
            .matcher(body)
            .results()
            .map(MatchResult::group)
            .mapToLong(Long::parseLong)
            .toArray();
    // A failure message may quote a row of another test, whose time must not extend the period.
    LongSummaryStatistics timeRange =
        Arrays.stream(timestamps)
            .filter(timestamp -> Math.abs(timestamp - timestamps[0]) < MAX_RECORDING_MS)
            .summaryStatistics();
    long periodMs = timeRange.getMax() - timeRange.getMin() + 1000;

    try (Writer writer = Files.newBufferedWriter(Path.of(args[1]))) {
      writer.write(text, 0, bodyOffset);
      for (long copy = 0; copy * timeRange.getCount() < Long.parseLong(args[2]); copy++) {
        writer.write(fragments[0]);
        for (int i = 0; i < timestamps.length; i++) {
          writer.write(Long.toString(timestamps[i] + copy * periodMs));
          writer.write(fragments[i + 1]);
        }
      }
      writer.write(isXml ? XML_END_TAG : "");
    }
  }
}
