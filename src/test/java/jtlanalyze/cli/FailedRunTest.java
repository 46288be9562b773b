package jtlanalyze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.output.TextContent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks which files of the previous report a failed run retains. "@" is the temporary directory.
 */
class FailedRunTest {
  private static final List<String> VERDICT_FILES =
      List.of("junit.xml", "summary.json", "summary.md", "report.txt", "index.html");

  @TempDir Path tempDirectory;

  @BeforeEach
  void writePreviousReport() throws IOException {
    Files.writeString(
        tempDirectory.resolve("a.jtl"),
        "timeStamp,elapsed,label,success\n1700000000000,5,a,true\n");
    Files.createDirectory(tempDirectory.resolve("empty"));
    Files.writeString(tempDirectory.resolve("valid.yaml"), "analyze:\n  output: out\n");
    Files.writeString(tempDirectory.resolve("typo.yaml"), "gaet: x\nanalyze:\n  output: out\n");
    try (ReportDirectory report = ReportDirectory.openDirectory(tempDirectory.resolve("out"))) {
      VERDICT_FILES.forEach(name -> report.writeText(name, TextContent.of("previous")));
      report.commit();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@/missing.jtl -o @/out",
        "-o @/out",
        "@/a.jtl --gate p95<<1 -o @/out",
        "@/a.jtl --gaet p95<1s -o @/out",
        "@/a.jtl --threads many --format xls -o @/out",
        "@/a.jtl -o @/out --gate",
        "@/missing.jtl --title @/out -o @/out",
        "@/a.jtl --config @/valid.yaml --gaet x",
        "@/a.jtl --config @/typo.yaml",
        "-g @/missing.jtl --reportoutputfolder @/out",
        "-g @/a.jtl -q @/missing.properties -Jjmeter.reportgenerator.outputdir=@/out",
        "compare @/a.jtl @/missing.jtl -o @/out",
        "compare @/a.jtl -o @/out",
        "compare @/a.jtl @/a.jtl --tolerance 5 -o @/out",
        "batch @/missing -o @/out",
        "batch @/empty -o @/out"
      })
  void invalidatesPreviousVerdict(String commandLine) {
    assertThat(runCommandLine(commandLine).exitStatus()).isEqualTo(2);

    assertThat(listPreviousFiles()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-o @/out --help",
        "-o @/out --help --gaet",
        "-o @/out --version",
        "@/missing.jtl -o @/out --no-report",
        "@/missing.jtl -o @/other"
      })
  void preservesReportThatRunWouldNotWrite(String commandLine) {
    runCommandLine(commandLine);

    assertThat(listPreviousFiles()).isEqualTo(VERDICT_FILES);
    assertThat(tempDirectory.resolve("other")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compare @/out @/a.jtl -o @/out",
        "compare --tolerence 5% @/a.jtl @/out/summary.json -o @/out"
      })
  void preservesSummaryThatIsAnInput(String commandLine) {
    assertThat(runCommandLine(commandLine).exitStatus()).isEqualTo(2);

    assertThat(listPreviousFiles()).containsExactly("summary.json");
  }

  @Test
  void retainsNewReportWithoutVerdict() {
    CommandResult result = runCommandLine("@/a.jtl --gate /missing/:p95<1s --charts none -o @/out");

    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(tempDirectory.resolve("out/junit.xml")).content().contains("errors=\"1\"");
  }

  private CommandResult runCommandLine(String commandLine) {
    return CommandResult.runCommand(
        Stream.of(commandLine.split(" "))
            .map(arg -> arg.replace("@", tempDirectory.toString()))
            .toArray());
  }

  private List<String> listPreviousFiles() {
    return VERDICT_FILES.stream()
        .filter(name -> Files.exists(tempDirectory.resolve("out").resolve(name)))
        .toList();
  }
}
