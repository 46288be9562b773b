package jtlanalyze.cli.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import jtlanalyze.diagnostic.UserException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

class ConfigurationFileTest {
  private static final Path CONFIGURATION_FILE = Path.of("ci", "team.yaml");

  static final class RunCommand {
    @Option(names = "--title")
    String title = "";

    @Option(names = "--threads")
    int threadCount = 1;

    @Option(names = "--unit")
    TimeUnit unit = TimeUnit.SECONDS;

    @Option(names = "--no-report")
    boolean noReport;

    @Option(names = {"-o", "--output"})
    Path outputDirectory = Path.of("");

    @Option(names = "--gate")
    List<String> rules = new ArrayList<>();

    @Option(names = "--percentiles", split = ",")
    List<String> percentiles = new ArrayList<>();

    @Option(names = "--metrics", paramLabel = "FILE")
    List<String> metricFiles = new ArrayList<>();

    @Option(names = "--meta")
    Map<String, String> metadata = new LinkedHashMap<>();
  }

  static final class OtherCommand {
    @Option(names = "--tolerance")
    String tolerance = "";

    @Option(names = "--title")
    String title = "";
  }

  private final RunCommand command = new RunCommand();

  @Test
  void convertsValuesByOptionType() {
    applyConfiguration(
        """
        title: 007
        threads: 4
        unit: minutes
        no-report: true
        percentiles: [99.90, "50,75"]
        gate:
          - p95 < 1s
          - Login: errors < 1%
        """);

    assertThat(command.title).isEqualTo("007");
    assertThat(command.threadCount).isEqualTo(4);
    assertThat(command.unit).isEqualTo(TimeUnit.MINUTES);
    assertThat(command.noReport).isTrue();
    assertThat(command.percentiles).containsExactly("99.90", "50", "75");
    assertThat(command.rules).containsExactly("p95 < 1s", "Login: errors < 1%");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-30s", "--threads", "@file", "${user.home}", "a=b \"c\""})
  void passesTextVerbatim(String text) {
    applyConfiguration("title: '" + text + "'");

    assertThat(command.title).isEqualTo(text);
  }

  @Test
  void prefersOwnSectionToTopLevelInAnyOrder() {
    applyConfiguration(
        """
        run: {title: Section, gate: [b], percentiles: []}
        other: {title: Other}
        title: Top
        gate: [a]
        percentiles: [50]
        tolerance: 5%
        """);

    assertThat(command.title).isEqualTo("Section");
    assertThat(command.rules).containsExactly("b");
    assertThat(command.percentiles).isEmpty();
  }

  @Test
  void prefersCommandLineValueEvenIfItEqualsDefault() {
    applyConfiguration(
        "{threads: 4, gate: [a, b], no-report: true}", "--threads=1", "--gate=c", "-o", "out");

    assertThat(command.threadCount).isEqualTo(1);
    assertThat(command.rules).containsExactly("c");
    assertThat(command.noReport).isFalse();
  }

  @Test
  void resolvesPathsAgainstDirectoryOfFile() {
    Path absolutePath = Path.of("cpu.csv").toAbsolutePath();

    applyConfiguration("run: {output: out, metrics: [db.csv, '-', '" + absolutePath + "']}");

    assertThat(command.outputDirectory).isEqualTo(Path.of("ci", "out"));
    assertThat(command.metricFiles)
        .containsExactly(Path.of("ci", "db.csv").toString(), "-", absolutePath.toString());
  }

  @Test
  void addsFileNameToConfiguredMetadata() {
    applyConfiguration("meta: {team: shop}");

    assertThat(command.metadata)
        .isEqualTo(Map.of("team", "shop", "config", CONFIGURATION_FILE.toString()));
  }

  @Test
  void addsFileNameToCommandLineMetadata() {
    applyConfiguration("# no entries", "--meta", "build=1");

    assertThat(command.metadata)
        .isEqualTo(Map.of("build", "1", "config", CONFIGURATION_FILE.toString()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "title: a;titel: b | 2 | titel",
        "other:;  threads: 2 | 2 | threads",
        "run:;  tolerance: 2 | 2 | tolerance",
        "title: a;output: out | 2 | section",
        "gate: a;gate: b | 2 | duplicate",
        "title: a;threads: many | 2 | many",
        "title: a;no-report: maybe | 2 | maybe",
        "title: [a, b] | 1 | list",
        "title: a;gate: | 2 | no value",
        "gate:;  - a;  - [b] | 3 | list",
        "gate: &a [*a] | 1 | list",
        "title: a;gate: Login: p95<1s | 2 | YAML",
        "title: a;---;title: b | 2 | YAML",
        "run: fast | 1 | option: value",
        "- a | 1 | option: value"
      })
  void namesFileAndLineOfError(String lines, int lineNumber, String expectedText) {
    assertThatThrownBy(() -> applyConfiguration(lines.replace(';', '\n')))
        .isInstanceOf(UserException.class)
        .hasMessageStartingWith(CONFIGURATION_FILE + ", line " + lineNumber + ": ")
        .hasMessageContaining(expectedText);
  }

  private void applyConfiguration(String yamlText, String... args) {
    new ConfigurationFile(
            CONFIGURATION_FILE,
            List.of("run", "other"),
            name ->
                CommandSpec.forAnnotatedObject(
                    name.equals("run") ? new RunCommand() : new OtherCommand()))
        .applyEntries(yamlText, "run", new OptionBinder(new CommandLine(command).parseArgs(args)));
  }
}
