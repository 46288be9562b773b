package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitlabReportTest {
  @TempDir Path directory;

  @Test
  void reportsRateChecksAndLatency() throws IOException {
    JsonNode metrics =
        renderMetrics(
            """
        timeStamp,elapsed,label,success,Latency
        1730260000000,500,Home,true,100
        1730260000500,500,Home,false,300
        """);

    assertThat(metrics.toString())
        .isEqualTo(
            "{\"http_reqs\":{\"rate\":2},\"checks\":{\"fails\":1,\"passes\":1},\"http_req_waiting\":{\"p(90)\":300,\"p(95)\":300}}");
  }

  @Test
  void omitsMetricsWithoutColumns() throws IOException {
    assertThat(renderMetrics("timeStamp,elapsed,label\n1730260000000,500,Home\n").fieldNames())
        .toIterable()
        .containsExactly("http_reqs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"compare", "trend", "batch"})
  void rejectsFormatBeforeReadingInputs(String commandName) {
    CommandResult result =
        CommandResult.runCommand(
            commandName,
            directory.resolve("a.jtl"),
            directory.resolve("b.jtl"),
            "--no-report",
            "--format",
            "gitlab");

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("in this command, not 'gitlab'");
  }

  private JsonNode renderMetrics(String rows) throws IOException {
    Path file = Files.writeString(directory.resolve("a.jtl"), rows);
    return new ObjectMapper()
        .readTree(CommandResult.runCommand(file, "--no-report", "--format", "gitlab").stdout())
        .get("metrics");
  }
}
