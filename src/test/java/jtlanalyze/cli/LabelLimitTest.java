package jtlanalyze.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Label N takes N ms, and only the fastest, L1, fails. */
class LabelLimitTest {
  private static final String LIMIT_NOTE = "cover the 500 labels";

  @TempDir Path directory;

  @Test
  void chartsAllLabelsUpToLimit() throws IOException {
    writeReport(500);

    assertThat(readSeriesNames("response-time-over-time")).hasSize(500);
    assertThat(directory.resolve("out/index.html")).content().doesNotContain(LIMIT_NOTE);
  }

  @Test
  void chartsTopLabelsAndRetainsStatisticsOfAllBeyondLimit() throws IOException {
    writeReport(600);

    assertThat(readSeriesNames("response-time-over-time"))
        .hasSize(500)
        .contains("L1", "L102", "L600")
        .doesNotContain("L101")
        .isEqualTo(readSeriesNames("response-time-vs-threads"));
    assertThat(directory.resolve("out/data/response-time-over-time.csv"))
        .content()
        .contains("L102,1700000000000,102\n");
    assertThat(directory.resolve("out/index.html"))
        .content()
        .contains(LIMIT_NOTE, ">L101<", "The 10 of 600 labels", "the data file has 500");
    assertThat(directory.resolve("out/statistics.csv")).content().hasLineCount(603);
    JsonNode summary = new ObjectMapper().readTree(directory.resolve("out/summary.json").toFile());
    assertThat(summary.get("labels")).hasSize(600);
    assertThat(summary.at("/baseline/request")).hasSize(600);
  }

  @Test
  void retainsLabelsThatSeriesFilterHidesInDataFiles() throws IOException {
    writeReport(600, "-Jjmeter.reportgenerator.exporter.html.series_filter=^L5$");

    assertThat(readSeriesNames("response-time-over-time")).hasSize(500).contains("L5", "L600");
  }

  @Test
  void chartsRequestsAlthoughMoreTransactionsTakeLonger() throws IOException {
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,responseMessage\n");
    for (int i = 1; i <= 600; i++) {
      csv.append("1700000000123," + i + ",L" + i + ",OK\n");
      csv.append("1700000000123,900,T" + i + ",\"Number of samples in transaction : 1, \"\n");
    }

    writeReport(csv);

    assertThat(readSeriesNames("response-time-over-time"))
        .hasSize(500)
        .contains("L501", "L600")
        .doesNotContain("L500");
  }

  private void writeReport(int labelCount, String... options) throws IOException {
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,success,allThreads\n");
    for (int i = 1; i <= labelCount; i++) {
      csv.append("1700000000123," + i + ",L" + i + "," + (i > 1) + ",1\n");
    }
    writeReport(csv, options);
  }

  private void writeReport(CharSequence csv, String... options) throws IOException {
    Stream<Object> arguments =
        Stream.of(
            Files.writeString(directory.resolve("a.jtl"), csv),
            "-o",
            directory.resolve("out"),
            "--charts",
            "response-time-over-time,response-time-vs-threads,transactions-per-second");
    CommandResult result =
        CommandResult.runCommand(Stream.concat(arguments, Stream.of(options)).toArray());
    assertThat(result.exitStatus()).as(result.stderr()).isZero();
  }

  private Set<String> readSeriesNames(String chartName) throws IOException {
    return Files.readAllLines(directory.resolve("out/data/" + chartName + ".csv")).stream()
        .skip(1)
        .map(line -> line.substring(0, line.indexOf(',')))
        .collect(toSet());
  }
}
