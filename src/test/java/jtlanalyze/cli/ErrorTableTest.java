package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorTableTest {
  @ParameterizedTest
  @ValueSource(ints = {60, 80, 120})
  void printsErrorsAndLabelsUntruncatedOnTerminal(int terminalColumns) {
    String outputWithoutWhitespace =
        CommandResult.runOnTerminal(terminalColumns, CommandResult.SHOP_SAMPLE_FILE, "--no-report")
            .stdout()
            .replaceAll("\\s+", "");

    assertThat(outputWithoutWhitespace)
        .contains(
            "NoHttpResponseException",
            "failedtorespond",
            "mostlyonSearch,by\"name\"(139),商品详情(131),Home(124)");
  }

  @Test
  void printsEachErrorOnOneLineWhenRedirected() {
    assertThat(CommandResult.runCommand(CommandResult.SHOP_SAMPLE_FILE, "--no-report").stdout())
        .containsPattern(" 34 .*NoHttpResponseException.*failed to respond\n");
  }
}
