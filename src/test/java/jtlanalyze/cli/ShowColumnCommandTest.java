package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowColumnCommandTest {
  private static final String CSV =
      """
      timeStamp,elapsed,label,success,URL,"traceId","apiToken"
      1730260000000,100,Home,true,http://shop/a,trace-1,hunter2
      1730260001000,200,Home,true,http://shop/b?password=hunter2,trace-2,hunter2
      """;

  @TempDir Path directory;

  @Test
  void showsUniqueValuesOfRowsWithinTheTimeFilter() throws IOException {
    // The values exceed both the dictionary limit and the memory limit of a TextColumn.
    String padding = "é".repeat(200);
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,success,\"traceId\"\n");
    for (int i = 0; i < 15_000; i++) {
      csv.append(1730260000000L + i * 1000L)
          .append(',')
          .append(i)
          .append(",Home,true,")
          .append(padding)
          .append(i)
          .append('\n');
    }
    Path file = Files.writeString(directory.resolve("unique.jtl"), csv);

    JsonNode samples =
        CommandResult.runAndParseSummary(
                file, "--show-column", "traceId", "--to", "200m", "--slowest", "3000")
            .get("slowestSamples");

    assertThat(samples.at("/0/elapsedMs").asInt()).isEqualTo(12_000);
    assertThat(samples)
        .hasSize(3000)
        .allSatisfy(
            sample ->
                assertThat(sample.at("/columns/traceId").asText())
                    .isEqualTo(padding + sample.get("elapsedMs")));
  }

  @Test
  void masksSecretsInValues() throws IOException {
    Path file = Files.writeString(directory.resolve("secrets.jtl"), CSV);

    JsonNode columns =
        CommandResult.runAndParseSummary(file, "--show-column", "URL", "--show-column", "apiToken")
            .at("/slowestSamples/0/columns");

    assertThat(columns.get("URL").asText()).isEqualTo("http://shop/b?password=***");
    assertThat(columns.get("apiToken").asText()).isEqualTo("***");
  }

  @Test
  void showsUrlsAndVariablesOfXmlSamples() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("results.xml"),
            """
        <testResults version="1.2">
        <httpSample t="9" ts="1730260000000" s="true" lb="Home" traceId="a"><java.net.URL>http://shop/a</java.net.URL></httpSample>
        <httpSample t="5" ts="1730260001000" s="true" lb="Home"/>
        </testResults>
        """);

    JsonNode samples =
        CommandResult.runAndParseSummary(file, "--show-column", "URL", "--show-column", "traceId")
            .get("slowestSamples");

    assertThat(samples.findValuesAsText("URL")).containsExactly("http://shop/a", "");
    assertThat(samples.findValuesAsText("traceId")).containsExactly("a", "");
  }

  @Test
  void printsValuesFromStandardInput() {
    assertThat(
            CommandResult.runWithStdin(CSV.getBytes(UTF_8), "-", "--show-column", "traceId")
                .stdout())
        .containsSubsequence("traceId", "trace-2", "trace-1");
  }

  @Test
  void listsColumnsForAnUnknownName() {
    assertThat(
            CommandResult.runWithStdin(CSV.getBytes(UTF_8), "-", "--show-column", "span").stderr())
        .contains("span", "URL, traceId");
  }
}
