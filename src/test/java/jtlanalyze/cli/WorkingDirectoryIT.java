package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.output.TextContent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the program as a process, for behavior that depends on the working directory or locks. */
class WorkingDirectoryIT {
  @TempDir Path workingDirectory;

  @BeforeEach
  void writeResults() throws IOException {
    Files.createDirectory(workingDirectory.resolve("runs"));
    writeFile("a.jtl", "timeStamp,elapsed,label,success\n1700000000000,5,a,true\n");
  }

  @Test
  void readsDefaultConfigurationFileUnlessDisabled() throws Exception {
    writeFile("jtl-analyze.yaml", "gate: max<1ms\nno-report: true\n");

    assertThat(runProcess("a.jtl").exitStatus()).isEqualTo(1);
    assertThat(runProcess("a.jtl --no-config --no-report").exitStatus()).isZero();
  }

  @Test
  void rejectsMisspelledConfigurationFileName() throws Exception {
    writeFile("jtl-analyze.yml", "gate: max<1ms\n");

    assertThat(runProcess("a.jtl --no-report").exitStatus()).isEqualTo(2);
    assertThat(runProcess("a.jtl --no-config --no-report").exitStatus()).isZero();
  }

  @Test
  void prefersUserPropertiesOfWorkingDirectory() throws Exception {
    writeFile("user.properties", "jmeter.reportgenerator.report_title=Local\n");
    Files.createDirectories(workingDirectory.resolve("home/bin"));
    writeFile("home/bin/user.properties", "jmeter.reportgenerator.report_title=Home\n");

    assertThat(runProcess("-g a.jtl -d home --no-report").stdout()).startsWith("Local");
  }

  @ParameterizedTest
  @CsvSource({
    "a-report, --gaet p95<1s a.jtl",
    "a-report, --no-subresult a.jtl",
    "b-report, -g b.jtl",
    "a-vs-b-report, compare --tolerence 5% a.jtl b.jtl",
    "runs-report, batch --glob runs/*.jtl"
  })
  void invalidatesReportInDefaultDirectory(String directoryName, String commandLine)
      throws Exception {
    try (ReportDirectory report =
        ReportDirectory.openDirectory(workingDirectory.resolve(directoryName))) {
      report.writeText("junit.xml", TextContent.of("previous"));
      report.commit();
    }

    assertThat(runProcess(commandLine).exitStatus()).isEqualTo(2);
    assertThat(workingDirectory.resolve(directoryName).resolve("junit.xml")).doesNotExist();
  }

  @Test
  void preservesStagedFilesOfAnotherProcess() throws Exception {
    Path outputDirectory = workingDirectory.resolve("out");
    try (ReportDirectory report = ReportDirectory.openDirectory(outputDirectory)) {
      report.writeText("report.txt", TextContent.of("last"));
      ReportDirectory.openDirectory(outputDirectory).close();
      assertThat(runProcess("a.jtl -o out --charts none").exitStatus()).isZero();
      report.commit();
    }

    assertThat(outputDirectory.toFile().list())
        .containsExactlyInAnyOrder("report.txt", ReportDirectory.MANIFEST_FILE_NAME);
    assertThat(outputDirectory.resolve("report.txt")).hasContent("last");
  }

  private void writeFile(String relativePath, String text) throws IOException {
    Files.writeString(workingDirectory.resolve(relativePath), text);
  }

  private CommandResult runProcess(String commandLine) throws IOException, InterruptedException {
    String classPath =
        String.join(
            File.pathSeparator,
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .toList());
    String javaPath = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(javaPath, "-XX:TieredStopAtLevel=1", "-cp", classPath, Main.class.getName()));
    command.addAll(List.of(commandLine.split(" ")));
    Path stderrFile = workingDirectory.resolve("stderr.log");
    Process process =
        new ProcessBuilder(command)
            .directory(workingDirectory.toFile())
            .redirectError(stderrFile.toFile())
            .start();
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new CommandResult(process.waitFor(), stdout, Files.readString(stderrFile));
  }
}
