package jtlanalyze.cli;

import static jtlanalyze.cli.WindowsCommandLine.parseArguments;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowsCommandLineTest {
  @Test
  void splitsAtUnquotedWhitespace() {
    assertThat(parseArguments(" \"kết quả.jtl\"\t--gate=\"商品: p95<1s\"  \"\" C:\\a\\😀 "))
        .containsExactly("kết quả.jtl", "--gate=商品: p95<1s", "", "C:\\a\\😀");
  }

  @Test
  void unescapesBackslashesOnlyBeforeQuote() {
    assertThat(parseArguments("a\\\\\\b d\"e f\"g h")).containsExactly("a\\\\\\b", "de fg", "h");
    assertThat(parseArguments("a\\\\\\\"b c d")).containsExactly("a\\\"b", "c", "d");
    assertThat(parseArguments("a\\\\\\\\\"b c\" d e")).containsExactly("a\\\\b c", "d", "e");
    assertThat(parseArguments("a\"b\"\" c d")).containsExactly("ab\" c d");
  }

  @Test
  void expandsOnlyUnquotedWildcardsThatMatch(@TempDir Path directory) throws IOException {
    for (String fileName : List.of("b.JTL", "a.jtl", "c.txt")) {
      Files.createFile(directory.resolve(fileName));
    }
    String prefix = directory + File.separator;

    assertThat(parseArguments("\"%s\"/*.jtl \"%2$s*.jtl\" ?.none".formatted(directory, prefix)))
        .containsExactly(prefix + "a.jtl", prefix + "b.JTL", prefix + "*.jtl", "?.none");
  }
}
