package jtlanalyze.cli;

import static jtlanalyze.input.jmeter.CsvFixtures.HEADER;
import static jtlanalyze.input.jmeter.CsvFixtures.createRow;
import static jtlanalyze.input.jmeter.CsvFixtures.createRows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationOptionsTest {
  private static final String RESULTS_CSV =
      HEADER + createRows(100, i -> createRow(i * 1000L, 100, i % 2 == 0 ? "Home" : "Cart"));

  @TempDir Path tempDirectory;

  @Test
  void prefersOptionThenJmeterPropertyThenFile() throws IOException {
    String config = writeConfiguration("include: [Home]");
    String property = "-Jjmeter.reportgenerator.sample_filter=Cart";

    assertThat(listLabels(config)).containsExactly("Home");
    assertThat(listLabels(config, property)).containsExactly("Cart");
    assertThat(listLabels(config, property, "--include=H.*")).containsExactly("Home");
  }

  @Test
  void combinesFileAndCommandLineWithinOptionGroup() throws IOException {
    assertThat(listLabels(writeConfiguration("exclude: Cart"), "--include=.*"))
        .containsExactly("Home");
  }

  @Test
  void appliesJmeterPropertyFromFile() throws IOException {
    String config =
        writeConfiguration("jmeterproperty: {jmeter.reportgenerator.sample_filter: Cart}");

    assertThat(listLabels(config)).containsExactly("Cart");
  }

  @Test
  void appliesGatesInNestedOptionGroup() throws IOException {
    Path results = Files.writeString(tempDirectory.resolve("a.jtl"), RESULTS_CSV);

    CommandResult result =
        CommandResult.runCommand(
            "watch", results, "--no-follow", "--for=2s", writeConfiguration("gate: max<1ms"));

    assertThat(result.exitStatus()).as(result.stderr()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "title: a;from: soon | 2",
        "exclude:;  - a;  - ( | 3",
        "percentiles:;  - 50;  - 90,101 | 3",
        "gate:;  - p95<1s;  - p95<<1s | 3",
        "title: a;gates: missing.txt | 2",
        "title: a;config: other.yaml | 2",
        "compare:;  gate: p95<1s | 2"
      })
  void namesFileAndLineOfInvalidEntry(String lines, int lineNumber) throws IOException {
    assertThat(
            StdinCommandRunner.runExpectingError(
                RESULTS_CSV, writeConfiguration(lines.replace(';', '\n'))))
        .contains("team.yaml, line " + lineNumber + ": ");
  }

  @Test
  void omitsFileFromErrorInCommandLineValue() throws IOException {
    assertThat(
            StdinCommandRunner.runExpectingError(
                RESULTS_CSV, writeConfiguration("from: 1s"), "--from=soon"))
        .doesNotContain(", line");
  }

  @Test
  void rejectsMissingFile() {
    assertThat(StdinCommandRunner.runExpectingError(RESULTS_CSV, "--config=missing.yaml"))
        .contains("missing.yaml");
  }

  /** Returns the option that selects the file. */
  private String writeConfiguration(String yamlText) throws IOException {
    return "--config=" + Files.writeString(tempDirectory.resolve("team.yaml"), yamlText);
  }

  private static Iterable<String> listLabels(Object... options) {
    return StdinCommandRunner.runAndParseSummary(RESULTS_CSV, options)
        .get("labels")
        .findValuesAsText("label");
  }
}
