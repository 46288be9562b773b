package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import jtlanalyze.input.jmeter.CsvFixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextOutputTest {
  @Test
  void alignsColumnsWithChineseAndVietnameseLabels() {
    List<String> tableLines =
        CommandResult.runCommand(CommandResult.SHOP_SAMPLE_FILE, "--no-report")
            .stdout()
            .lines()
            .dropWhile(line -> !line.equals("Labels"))
            .skip(1)
            .limit(16)
            .toList();

    assertThat(String.join("\n", tableLines)).contains("商品详情", "Đăng nhập");
    assertThat(tableLines.stream().map(TextOutputTest::computeDisplayWidth).distinct()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 80, 120})
  void limitsLinesToTerminalWidth(int terminalColumns) {
    assertThat(
            CommandResult.runOnTerminal(
                    terminalColumns, CommandResult.SHOP_SAMPLE_FILE, "--no-report")
                .stdout()
                .lines())
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(computeDisplayWidth(line))
                    .as(line)
                    .isLessThanOrEqualTo(terminalColumns));
  }

  @Test
  void truncatesLongTableOnTerminalButNotInFile(@TempDir Path tempDirectory) throws IOException {
    Path resultsFile =
        Files.writeString(
            tempDirectory.resolve("a.jtl"),
            "elapsed,label\n" + CsvFixtures.createRows(200, i -> i + ",page " + i + "\n"));

    CommandResult result =
        CommandResult.runOnTerminal(100, resultsFile, "-o", tempDirectory.resolve("out"));

    assertThat(result.stdout().lines().filter(line -> line.contains("page ")))
        .hasSizeBetween(5, 60);
    assertThat(Files.readAllLines(tempDirectory.resolve("out/report.txt")))
        .filteredOn(line -> line.matches(" +\\d+  page \\d+ .*"))
        .hasSize(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG", "th-TH-u-ca-buddhist-nu-thai"})
  void producesSameOutputInAnyLocale(String languageTag) {
    List<CommandResult> expected = runWithEachFormat();
    Locale originalLocale = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag(languageTag));

      assertThat(runWithEachFormat())
          .isEqualTo(expected)
          .allMatch(result -> result.exitStatus() == 0);
    } finally {
      Locale.setDefault(originalLocale);
    }
  }

  @Test
  void printsExamplesAtEndOfHelp() {
    List<String> lines = CommandResult.runCommand("--help").stdout().lines().toList();

    assertThat(lines).contains("Examples:").last().asString().startsWith("  jtl-analyze ");
  }

  private static List<CommandResult> runWithEachFormat() {
    Path formattedDatesFile = CommandResult.resolveFixture("recorded/semicolon-dates.jtl");
    return Stream.of("text", "json", "markdown", "csv")
        .map(
            format ->
                CommandResult.runCommand(formattedDatesFile, "--no-report", "--format", format))
        .toList();
  }

  /** Counts two terminal columns per ideographic code point and one per other code point. */
  private static long computeDisplayWidth(String line) {
    return line.codePoints().map(codePoint -> Character.isIdeographic(codePoint) ? 2 : 1).sum();
  }
}
