package jtlanalyze.cli;

import static jtlanalyze.cli.CommandResult.runAndParseSummary;
import static jtlanalyze.cli.CommandResult.runCommand;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Passes Taurus's error.jtl and trace.jtl together with kpi.jtl, as a shell glob does. */
class TaurusInputsTest {
  private static final String HEADER = "timeStamp,elapsed,label,success\n";
  private static final String SUCCESS = "1730000000000,50,Home,true\n";
  private static final String FAILURE = "1730000001000,70,Pay,false\n";
  private static final String OTHER_FAILURE = "1730000002000,70,Pay,false\n";
  private static final String EMPTY_XML = "<testResults version=\"1.2\">\n</testResults>\n";

  @TempDir Path directory;
  private Path kpiFile;

  @BeforeEach
  void writeKpiFile() throws IOException {
    kpiFile = writeFile("kpi.jtl", HEADER + SUCCESS + FAILURE);
  }

  @Test
  void countsDuplicateSamplesOnce() throws IOException {
    Path errorFile = writeFile("./error.jtl", HEADER + FAILURE);
    Path traceFile = writeFile("trace.jtl", HEADER + SUCCESS + FAILURE);

    assertThat(countSamples(errorFile, kpiFile, traceFile)).isEqualTo(2);
    assertThat(countSamples(errorFile, traceFile)).isEqualTo(2);
  }

  @Test
  void countsErrorFileThatDuplicatesNoSiblingFile() throws IOException {
    assertThat(countSamples(kpiFile, writeFile("error.jtl", HEADER + OTHER_FAILURE))).isEqualTo(3);
    assertThat(countSamples(kpiFile, writeFile("other/error.jtl", HEADER + FAILURE))).isEqualTo(3);
  }

  @Test
  void returnsNoVerdictForPartialDuplication() throws IOException {
    assertThat(runGate(kpiFile, HEADER + FAILURE + OTHER_FAILURE)).isEqualTo(2);
    assertThat(countSamples(kpiFile, directory.resolve("error.jtl"))).isEqualTo(2);
  }

  @Test
  void exemptsErrorFileWithoutSamplesOnlyIfWellFormed() throws IOException {
    assertThat(runGate(kpiFile, EMPTY_XML)).isZero();
    assertThat(runGate(kpiFile, "<testResults version=\"1.2\">\n")).isEqualTo(2);
    assertThat(runGate(kpiFile, "")).isEqualTo(2);
    assertThat(runGate(writeFile("error-1.jtl", EMPTY_XML), EMPTY_XML)).isEqualTo(2);
  }

  private int runGate(Path otherFile, String errorFileContent) throws IOException {
    Path errorFile = writeFile("error.jtl", errorFileContent);
    return runCommand(errorFile, otherFile, "--no-report", "--gate", "max<1s").exitStatus();
  }

  private static long countSamples(Object... files) {
    return runAndParseSummary(files).at("/total/count").asLong();
  }

  private Path writeFile(String relativePath, String content) throws IOException {
    Path file = directory.resolve(relativePath);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }
}
