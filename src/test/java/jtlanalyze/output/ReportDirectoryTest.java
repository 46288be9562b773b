package jtlanalyze.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportDirectoryTest {
  @TempDir Path tempDirectory;

  @Test
  void replacesPreviousReportAndPreservesUntrackedFiles() throws IOException {
    writeAndCommitReport("old", "report.txt", "junit.xml", "charts/a.png", "data/a.csv");
    Files.writeString(getOutputDirectory().resolve("charts/notes.txt"), "mine");

    writeAndCommitReport("new", "report.txt");

    assertThat(readFileContents())
        .isEqualTo(Map.of("report.txt", "new", "charts/notes.txt", "mine"));
    assertThat(getOutputDirectory().resolve("data")).doesNotExist();
  }

  @Test
  void preservesPreviousReportWhenNotCommitted() throws IOException {
    writeAndCommitReport("old", "report.txt");

    try (ReportDirectory uncommittedReport = ReportDirectory.openDirectory(getOutputDirectory())) {
      uncommittedReport.writeText("report.txt", TextContent.of("new"));
      assertThat(getOutputDirectory().resolve("report.txt")).hasContent("old");
    }

    assertThat(readFileContents()).isEqualTo(Map.of("report.txt", "old"));
  }

  @Test
  void deletesNewDirectoryWhenNotCommitted() {
    ReportDirectory.openDirectory(getOutputDirectory()).close();

    assertThat(getOutputDirectory()).doesNotExist();
  }

  @Test
  void rejectsNonEmptyDirectoryWithoutManifest() throws IOException {
    Files.writeString(Files.createDirectory(getOutputDirectory()).resolve("report.txt"), "mine");

    assertThatThrownBy(() -> writeAndCommitReport("new", "report.txt"))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("not empty");
    assertThat(readFileContents()).isEqualTo(Map.of("report.txt", "mine"));
  }

  @Test
  void rejectsOverwriteOfUntrackedFileAndPreservesReport() throws IOException {
    writeAndCommitReport("old", "a.txt");
    Files.writeString(getOutputDirectory().resolve("junit.xml"), "mine");

    assertThatThrownBy(() -> writeAndCommitReport("new", "a.txt", "junit.xml"))
        .hasMessageContaining("junit.xml");
    assertThat(readFileContents()).isEqualTo(Map.of("a.txt", "old", "junit.xml", "mine"));
  }

  @Test
  void ignoresManifestEntriesOutsideOutputDirectory() throws IOException {
    writeAndCommitReport("old", "report.txt");
    Path externalFile = Files.writeString(tempDirectory.resolve("outside.txt"), "mine");
    Path link = Files.createSymbolicLink(getOutputDirectory().resolve("link"), tempDirectory);
    Files.write(
        getOutputDirectory().resolve(ReportDirectory.MANIFEST_FILE_NAME),
        List.of("report.txt", "../outside.txt", "link/outside.txt", externalFile.toString()));

    writeAndCommitReport("new", "report.txt");

    assertThat(externalFile).hasContent("mine");
    assertThat(link).isSymbolicLink();
  }

  @Test
  void deletesStagingDirectoryWhoseLockIsReleased() throws IOException {
    Path orphanedStagingDirectory =
        Files.createDirectories(getOutputDirectory().resolve(".jtl-analyze-new-1"));
    Files.writeString(orphanedStagingDirectory.resolve(".lock"), "x");
    Files.writeString(orphanedStagingDirectory.resolve("report.txt"), "partial");

    writeAndCommitReport("new", "report.txt");

    assertThat(readFileContents()).isEqualTo(Map.of("report.txt", "new"));
  }

  @Test
  void deletesStagingDirectoryWithoutLockOnlyWhenStale() throws IOException {
    Path recentStagingDirectory =
        Files.createDirectories(getOutputDirectory().resolve(".jtl-analyze-new-1"));
    Path staleStagingDirectory =
        Files.createDirectories(getOutputDirectory().resolve(".jtl-analyze-new-2"));
    Files.setLastModifiedTime(staleStagingDirectory, FileTime.fromMillis(0));

    writeAndCommitReport("new", "report.txt");

    assertThat(recentStagingDirectory).exists();
    assertThat(staleStagingDirectory).doesNotExist();
  }

  @Test
  void retainsOnlyLastCommitOfOverlappingRuns() throws IOException {
    try (ReportDirectory firstReport = ReportDirectory.openDirectory(getOutputDirectory())) {
      firstReport.writeText("report.txt", TextContent.of("first"));
      writeAndCommitReport("second", "report.txt", "junit.xml");
      firstReport.commit();
    }

    assertThat(readFileContents()).isEqualTo(Map.of("report.txt", "first"));
  }

  @Test
  void retainsOneCompleteReportAfterConcurrentRuns() throws IOException {
    IntStream.range(0, 40)
        .mapToObj(
            run ->
                CompletableFuture.runAsync(
                    () -> writeAndCommitReport("" + run, "report.txt", "data/" + run + ".csv"),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    String lastRun = Files.readString(getOutputDirectory().resolve("report.txt"));
    assertThat(readFileContents())
        .isEqualTo(Map.of("report.txt", lastRun, "data/" + lastRun + ".csv", lastRun));
  }

  @Test
  void movesInvalidatedReportToBackupUntilNextCommit() throws IOException {
    writeAndCommitReport("old", "summary.json", "reports/a/junit.xml");
    Files.writeString(getOutputDirectory().resolve("notes.txt"), "mine");

    assertThat(ReportDirectory.invalidateReport(getOutputDirectory(), List.of()))
        .contains(getOutputDirectory().resolve(".jtl-analyze-previous"));
    assertThat(ReportDirectory.invalidateReport(getOutputDirectory(), List.of())).isEmpty();
    assertThat(readFileContents())
        .isEqualTo(
            Map.of(
                "notes.txt", "mine",
                ".jtl-analyze-previous/summary.json", "old",
                ".jtl-analyze-previous/reports/a/junit.xml.bak", "old"));

    writeAndCommitReport("new", "summary.json");

    assertThat(readFileContents()).isEqualTo(Map.of("notes.txt", "mine", "summary.json", "new"));
    assertThat(getOutputDirectory().resolve(".jtl-analyze-previous")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "report/summary.json", "report/../report/summary.json"})
  void retainsInputWhenInvalidating(String inputPath) throws IOException {
    writeAndCommitReport("old", "summary.json", "summary.md");

    ReportDirectory.invalidateReport(
        getOutputDirectory(), List.of(tempDirectory.resolve(inputPath)));

    assertThat(readFileContents())
        .containsOnlyKeys("summary.json", ".jtl-analyze-previous/summary.md");
  }

  @Test
  void invalidatesNothingWithoutManifest() throws IOException {
    ReportDirectory.invalidateReport(getOutputDirectory(), List.of());
    assertThat(getOutputDirectory()).doesNotExist();

    Files.writeString(Files.createDirectory(getOutputDirectory()).resolve("junit.xml"), "mine");
    ReportDirectory.invalidateReport(getOutputDirectory(), List.of());

    assertThat(getOutputDirectory().toFile().list()).containsExactly("junit.xml");
  }

  @Test
  void replacesOnlyDashboardFilesAndOnlyOnRequest() throws IOException {
    writeUntrackedFiles(
        "<link href=\"sbadmin2-1.0.7/dist/css/sb-admin-2.css\">",
        "index.html",
        "statistics.json",
        "content/js/dashboard.js",
        "content/pages/OverTime.html",
        "sbadmin2-1.0.7/bower_components/bootstrap/dist/js/bootstrap.min.js");
    writeUntrackedFiles("mine", "results.jtl", "content/pages/Notes.html");
    assertThatThrownBy(() -> writeAndCommitReport("new", "index.html")).hasMessageContaining("-f");

    try (ReportDirectory report = ReportDirectory.openDirectory(getOutputDirectory(), true)) {
      report.writeText("index.html", TextContent.of("new"));
      report.commit();
    }

    assertThat(readFileContents())
        .isEqualTo(
            Map.of("index.html", "new", "results.jtl", "mine", "content/pages/Notes.html", "mine"));
    assertThat(getOutputDirectory().resolve("sbadmin2-1.0.7")).doesNotExist();
  }

  @Test
  void rejectsOtherWebSiteDespiteDashboardReplacement() throws IOException {
    writeUntrackedFiles("mine", "index.html", "content/js/dashboard.js");

    assertThatThrownBy(() -> ReportDirectory.openDirectory(getOutputDirectory(), true))
        .isInstanceOf(UserException.class);
    assertThat(readFileContents()).containsOnlyKeys("index.html", "content/js/dashboard.js");
  }

  @Test
  void failsOnOpenWhenDirectoryCannotBeCreated() throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("file"), "mine");

    assertThatThrownBy(() -> ReportDirectory.openDirectory(file.resolve("report")))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("cannot write the report");
  }

  @Test
  void rejectsEmptyPath() {
    assertThatThrownBy(() -> ReportDirectory.openDirectory(Path.of("")))
        .hasMessageContaining("empty string");
  }

  private Path getOutputDirectory() {
    return tempDirectory.resolve("report");
  }

  private void writeUntrackedFiles(String text, String... relativePaths) throws IOException {
    for (String relativePath : relativePaths) {
      Path file = getOutputDirectory().resolve(relativePath);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    }
  }

  private void writeAndCommitReport(String text, String... relativePaths) {
    try (ReportDirectory report = ReportDirectory.openDirectory(getOutputDirectory())) {
      for (String relativePath : relativePaths) {
        report.writeText(relativePath, TextContent.of(text));
      }
      report.commit();
    }
  }

  private Map<String, String> readFileContents() throws IOException {
    Map<String, String> contentsByPath = new HashMap<>();
    try (Stream<Path> files = Files.walk(getOutputDirectory())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contentsByPath.put(
            getOutputDirectory().relativize(file).toString().replace('\\', '/'),
            Files.readString(file));
      }
    }
    contentsByPath.remove(ReportDirectory.MANIFEST_FILE_NAME);
    return contentsByPath;
  }
}
