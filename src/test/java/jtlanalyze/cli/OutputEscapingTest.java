package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Tests labels and errors that contain HTML, Markdown, formulas, paths and escape sequences. */
class OutputEscapingTest {
  @TempDir static Path tempDirectory;
  private static Path reportDirectory;
  private static CommandResult result;

  @BeforeAll
  static void writeReport() {
    reportDirectory = tempDirectory.resolve("deep/down/report");
    result =
        CommandResult.runOnTerminal(
            100,
            CommandResult.resolveFixture("inputs/markup-labels.jtl"),
            "-o",
            reportDirectory,
            "--title",
            "</title><script>",
            "--gate",
            "*: errors<1%");
    assertThat(result.exitStatus()).as(result.stderr()).isEqualTo(1);
  }

  @Test
  void removesTerminalEscapeCharacters() throws IOException {
    assertThat(result.stdout()).contains("[31mred").doesNotContain("\u001b");
    assertThat(findFiles(".*(?<!png)"))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain("\u001b"));
  }

  @Test
  void escapesMarkupInPagesAndScripts() throws IOException {
    assertThat(reportDirectory.resolve("index.html")).content(UTF_8).contains("&lt;img src=x");
    assertThat(findFiles(".*\\.(html|js|md|xml)"))
        .allSatisfy(
            file -> assertThat(file).content(UTF_8).doesNotContain("<img src=x", "<script>"));
  }

  @Test
  void escapesMarkdownSyntax() {
    assertThat(reportDirectory.resolve("summary.md"))
        .content(UTF_8)
        .contains("a\\|b \\`c\\` \\*d\\*")
        .doesNotContain("a|b");
  }

  @Test
  void escapesFormulasInCsvFiles() throws IOException {
    assertThat(reportDirectory.resolve("statistics.csv")).content(UTF_8).contains("'=1+1");
    assertThat(findFiles(".*\\.csv"))
        .hasSizeGreaterThan(10)
        .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContainPattern("(?m)(^|,)\"?="));
  }

  @Test
  void roundTripsLabelsThroughXmlAndJson() throws Exception {
    NodeList testCases =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(reportDirectory.resolve("junit.xml").toFile())
            .getElementsByTagName("testcase");

    assertThat(
            IntStream.range(0, testCases.getLength())
                .mapToObj(i -> ((Element) testCases.item(i)).getAttribute("name")))
        .hasSize(5)
        .contains("*: errors<1% (<img src=x onerror=alert(1)>)");
    assertThat(
            new ObjectMapper()
                .readTree(reportDirectory.resolve("summary.json").toFile())
                .get("labels")
                .findValuesAsText("label"))
        .contains("<img src=x onerror=alert(1)>", "=1+1", "\u001b[31mred");
  }

  @Test
  void excludesLabelsFromFileNames() throws IOException {
    assertThat(findFiles(".*")).allSatisfy(file -> assertThat(file).startsWithRaw(reportDirectory));
    assertThat(findFiles(".*(up|red|img|=).*")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FILE --no-report --title ::error::title --gate *:max<1ms",
        "FILE --no-report --title ::error::title --gate *:max<1ms --format markdown",
        "FILE --no-report --format json",
        "FILE --no-report --format csv",
        "FILE --charts none -o FILE-report",
        "compare FILE FILE --no-report",
        "compare FILE FILE --no-report --format csv",
        "batch FILE --no-report",
        "batch FILE --no-report --format csv"
      })
  void printsNoCiCommand(String arguments, @TempDir Path directory) throws IOException {
    List<String> commands =
        List.of(
            "::error::probe",
            " ::stop-commands::probe",
            "a ##vso[task.complete]probe",
            "##[error]probe",
            "##teamcity[buildProblem description='probe']",
            "a\n::error::probe",
            "word" + " ::error::probe".repeat(20));
    StringBuilder csv =
        new StringBuilder("timeStamp,elapsed,label,responseMessage,threadName,success\n");
    for (int i = 0; i < commands.size(); i++) {
      csv.append(
          "%d,5,\"%2$s\",\"%2$s\",\"%2$s 1-1\",false\n"
              .formatted(1_700_000_000_000L + i, commands.get(i)));
    }
    Path file = Files.writeString(directory.resolve("##[error]probe.jtl"), csv);

    CommandResult commandResult =
        CommandResult.runCommand(
            Stream.of(arguments.split(" "))
                .map(argument -> argument.replace("FILE", file.toString()))
                .toArray());

    assertThat(commandResult.stdout()).contains("probe");
    assertThat(commandResult.stdout() + "\n" + commandResult.stderr())
        .doesNotContainPattern("(?m)^\\s*::")
        .doesNotContain("##[", "##vso[", "##teamcity[");
  }

  private static List<Path> findFiles(String fileNamePattern) throws IOException {
    try (Stream<Path> paths = Files.walk(tempDirectory)) {
      return paths
          .filter(Files::isRegularFile)
          .filter(file -> file.getFileName().toString().matches(fileNamePattern))
          .toList();
    }
  }
}
