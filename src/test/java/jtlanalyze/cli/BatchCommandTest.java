package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static jtlanalyze.input.archive.ArchiveFixtures.createZip;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jtlanalyze.input.archive.ArchiveFixtures;
import jtlanalyze.output.ReportDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchCommandTest {
  private static final long DAY_MS = 86_400_000;

  @TempDir Path tempDirectory;

  @Test
  void sortsRunsByTimeAndComparesEachWithPreviousRunOfSameTest() throws IOException {
    writeFile("in/z/results.jtl", createResultsCsv(1, 100, "Home", "Pay", "Search"));
    writeFile("in/api.jtl", createResultsCsv(2, 900, "GET /a", "GET /b", "Home"));
    writeFile("in/y/results.jtl", createResultsCsv(3, 100, "Home", "Pay", "Search"));
    writeFile("in/x/results.jtl", createResultsCsv(4, 200, "Home", "Pay", "Search"));
    CommandResult result = runBatch(tempDirectory.resolve("in"));
    assertThat(result.exitStatus()).isZero();
    assertThat(getAnalyzedFileNames(result))
        .containsExactly("z/results.jtl", "api.jtl", "y/results.jtl", "x/results.jtl");
    assertThat(result.parseJson().findValuesAsText("test")).containsExactly("1", "2", "1", "1");
    assertThat(result.parseJson().findValuesAsText("trend"))
        .containsExactly("null", "null", "unchanged", "regressed");
    assertThat(result.parseJson().at("/files/0/total"))
        .isEqualTo(
            CommandResult.runAndParseSummary(tempDirectory.resolve("in/z/results.jtl"))
                .get("total"));
    assertThat(runBatch(tempDirectory.resolve("in"), "--threads", "1").stdout())
        .isEqualTo(result.stdout());
  }

  @Test
  void findsResultFilesInNestedZips() throws IOException {
    byte[] innerZip =
        createZip(
            Map.of("a.jtl", createResultsCsv(1, 9, "a"), "b.jtl", createResultsCsv(2, 9, "a")));
    writeFile(
        "in/build.zip",
        createZip(Map.of("../inner.zip", innerZip, "out/c.csv", createResultsCsv(3, 9, "a"))));
    assertThat(getAnalyzedFileNames(runBatch(tempDirectory.resolve("in"))))
        .containsExactly(
            "build.zip!../inner.zip!a.jtl", "build.zip!../inner.zip!b.jtl", "build.zip!out/c.csv");
  }

  @Test
  void ignoresUnrelatedFilesAndListsSkippedCandidates() throws IOException {
    writeFile("in/kpi.jtl", createResultsCsv(1, 100, "a"));
    writeFile("in/error.jtl", createResultsCsv(1, 100, "a"));
    writeFile("in/aggregate.csv", encodeUtf8("Label,# Samples,Average\na,1,2\n"));
    writeFile(
        "in/perfmon.jtl",
        encodeUtf8("timeStamp,elapsed,label,success\n1730260012345,9,db CPU,true\n"));
    writeFile("in/access.log", encodeUtf8("2024-10-30 14:00:00 200 GET /x 12\n"));
    writeFile("in/notes.txt", encodeUtf8("hello\n"));
    writeFile("in/empty.log", encodeUtf8(""));
    CommandResult result = runBatch(tempDirectory.resolve("in"));
    assertThat(result.exitStatus()).isZero();
    assertThat(getAnalyzedFileNames(result)).containsExactly("kpi.jtl");
    assertThat(getRelativeFileNames(result.parseJson().get("passedOver")))
        .containsExactly("access.log", "aggregate.csv", "error.jtl", "perfmon.jtl");
  }

  @Test
  void failsWhenNoResultFileIsFound() throws IOException {
    writeFile("in/notes.txt", encodeUtf8("hello\n"));
    CommandResult result =
        CommandResult.runCommand(
            "batch", tempDirectory.resolve("in"), "-o", tempDirectory.resolve("out"));
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.stderr()).contains("no JMeter results");
    assertThat(tempDirectory.resolve("out")).doesNotExist();
  }

  @Test
  void continuesAfterInvalidFileAndReturnsHighestExitStatus() throws IOException {
    writeFile("in/fast.jtl", createResultsCsv(1, 100, "a"));
    writeFile("in/slow.jtl", createResultsCsv(2, 900, "a"));
    assertThat(runBatch(tempDirectory.resolve("in"), "--gate", "p95<500ms").exitStatus())
        .isEqualTo(1);

    writeFile("in/empty.jtl", encodeUtf8(""));
    writeFile(
        "in/truncated.zip",
        Arrays.copyOf(createZip(Map.of("a.jtl", createResultsCsv(3, 9, "a"))), 90));
    CommandResult result = runBatch(tempDirectory.resolve("in"), "--gate", "p95<500ms");
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.parseJson().findValuesAsText("status"))
        .containsExactly("ok", "failed", "error", "error", "error");
    assertThat(result.parseJson().at("/files/2/total").isNull()).isTrue();
    assertThat(result.stderr()).contains("empty.jtl is empty", "truncated.zip is truncated");
  }

  @ParameterizedTest
  @ValueSource(strings = {"empty.zip", "page.zip", "page.tar.gz", "page.csv.gz", "link.jtl"})
  void reportsUnreadableArtifactUnlessGlobExcludesIt(String fileName) throws IOException {
    Path directory = writeFile("in/good.jtl", createResultsCsv(1, 9, "a")).resolveSibling("");
    if (fileName.startsWith("link")) {
      Files.createSymbolicLink(directory.resolve(fileName), Path.of("missing.jtl"));
    } else {
      writeFile("in/" + fileName, encodeUtf8(fileName.startsWith("page") ? "<html/>" : ""));
    }
    CommandResult result = runBatch(directory);
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(getAnalyzedFileNames(result)).containsExactly("good.jtl", fileName);
    assertThat(runBatch(directory, "--glob", "good.*").exitStatus()).isZero();
  }

  @Test
  void reportsCorruptFileWithoutGates() throws IOException {
    byte[] gzipBytes = ArchiveFixtures.compressBytes("gz", createResultsCsv(1, 9, "a"));
    gzipBytes[gzipBytes.length - 6] ^= 1;
    CommandResult result = runBatch(writeFile("in/a.jtl.gz", gzipBytes));
    assertThat(result.exitStatus()).isEqualTo(2);
    assertThat(result.parseJson().at("/files/0/total/count").asInt()).isEqualTo(60);
  }

  @Test
  void skipsErrorFileOnlyIfItAddsNoSamples() throws IOException {
    byte[] results = createResultsCsv(1, 9, "a", "b");
    Map<String, byte[]> entries = new TreeMap<>();
    entries.put("empty/error.jtl", encodeUtf8("<testResults version=\"1.2\">\n</testResults>\n"));
    entries.put("other/error.jtl", createResultsCsv(2, 9, "a"));
    entries.put("other/kpi.jtl", results);
    entries.put("same/error.jtl", createResultsCsv(1, 9, "a"));
    entries.put("same/kpi.jtl", results);
    entries.put("same/trace.jtl", results);
    writeFile("in/a.tgz", ArchiveFixtures.compressBytes("gz", ArchiveFixtures.createTar(entries)));
    CommandResult result = runBatch(tempDirectory.resolve("in"));
    assertThat(getAnalyzedFileNames(result))
        .containsExactly("a.tgz!other/kpi.jtl", "a.tgz!same/kpi.jtl", "a.tgz!other/error.jtl");
    assertThat(getRelativeFileNames(result.parseJson().get("passedOver")))
        .containsExactly("a.tgz!empty/error.jtl", "a.tgz!same/error.jtl", "a.tgz!same/trace.jtl");
  }

  @Test
  void writesTrendDataButNoImageWithoutCharts() throws IOException {
    writeFile("in/a.jtl", createResultsCsv(1, 9, "a"));
    writeFile("in/b.jtl", createResultsCsv(2, 9, "a"));
    Path outputDirectory = tempDirectory.resolve("out");
    CommandResult.runCommand(
        "batch", tempDirectory.resolve("in"), "-o", outputDirectory, "--charts=none");
    assertThat(outputDirectory.resolve("data/trend-errors.csv")).isNotEmptyFile();
    try (Stream<Path> files = Files.walk(outputDirectory)) {
      assertThat(files).noneMatch(file -> file.toString().endsWith(".png"));
    }
  }

  @Test
  void appliesFiltersAndDeduplicatesInputFiles() throws IOException {
    Path file = writeFile("in/one.jtl", createResultsCsv(1, 100, "a", "b"));
    CommandResult result = runBatch(tempDirectory.resolve("in"), file, "--include", "a");
    assertThat(getAnalyzedFileNames(result)).hasSize(1);
    assertThat(result.parseJson().at("/files/0/netTotal/count").asInt()).isEqualTo(60);
  }

  @ParameterizedTest
  @CsvSource({
    "*.jtl, a.jtl n/b.jtl z.zip!d.jtl",
    "n/**/*.csv, n/c.csv",
    "z.zip, z.zip!d.jtl",
    "in/*.jtl, a.jtl"
  })
  void matchesGlobAgainstPathSuffix(String glob, String expectedFileNames) throws IOException {
    writeFile("in/a.jtl", createResultsCsv(1, 9, "a"));
    writeFile("in/n/b.jtl", createResultsCsv(2, 9, "a"));
    writeFile("in/n/c.csv", createResultsCsv(3, 9, "a"));
    writeFile("in/z.zip", createZip(Map.of("d.jtl", createResultsCsv(4, 9, "a"))));
    assertThat(getAnalyzedFileNames(runBatch(tempDirectory.resolve("in"), "--glob", glob)))
        .containsExactly(expectedFileNames.split(" "));
    assertThat(getAnalyzedFileNames(runBatch("--glob", tempDirectory + "/in/n/*.jtl")))
        .containsExactly("n/b.jtl");
  }

  @Test
  void writesOneReportPerFileAndExcludesReportsFromInput() throws IOException {
    writeFile("in/a/results.jtl", createResultsCsv(1, 100, "<b>"));
    writeFile("in/a-results.jtl", createResultsCsv(2, 200, "<b>"));
    Path outputDirectory = tempDirectory.resolve("in/out");
    CommandResult firstResult =
        CommandResult.runCommand(
            "batch",
            tempDirectory.resolve("in"),
            "-o",
            outputDirectory,
            "--format=json",
            "--charts=hits-per-second");
    List<String> reportPaths = firstResult.parseJson().findValuesAsText("report");
    assertThat(reportPaths).hasSize(2).doesNotHaveDuplicates();
    for (String reportPath : reportPaths) {
      assertThat(outputDirectory.resolve(reportPath).resolve("index.html")).exists();
      assertThat(outputDirectory.resolve("index.html"))
          .content()
          .contains(reportPath + "/index.html");
    }
    assertThat(outputDirectory.resolve("index.html"))
        .content()
        .contains("&lt;b&gt;: TP50")
        .doesNotContain("<b>");
    assertThat(outputDirectory.resolve("junit.xml")).content().contains("tests=\"2\"");
    assertThat(outputDirectory.resolve("charts/trend-errors.png")).isNotEmptyFile();
    assertThat(outputDirectory.resolve("data/trend-percentiles.csv"))
        .content()
        .contains("TP50,1730346412345,102");

    Files.delete(outputDirectory.resolve(ReportDirectory.MANIFEST_FILE_NAME));
    Map<String, byte[]> zipEntries = new HashMap<>();
    for (String fileName :
        List.of("report.txt", "summary.md", reportPaths.get(0) + "/statistics.csv")) {
      zipEntries.put(fileName, Files.readAllBytes(outputDirectory.resolve(fileName)));
    }
    writeFile("in/report.zip", createZip(zipEntries));
    writeFile("in/out/beside.csv", createResultsCsv(3, 100, "<b>"));
    CommandResult secondResult = runBatch(tempDirectory.resolve("in"));
    assertThat(getAnalyzedFileNames(secondResult))
        .containsExactly("a/results.jtl", "a-results.jtl", "out/beside.csv");
    assertThat(secondResult.parseJson().get("passedOver")).isEmpty();
  }

  private static byte[] createResultsCsv(int dayOffset, int baseElapsedMs, String... labels) {
    StringBuilder csv = new StringBuilder("timeStamp,elapsed,label,success\n");
    for (int i = 0; i < 60; i++) {
      for (String label : labels) {
        long timestampMs = 1_730_260_012_345L + dayOffset * DAY_MS + i * 100L;
        csv.append(timestampMs + "," + (baseElapsedMs + i % 5) + "," + label + ",true\n");
      }
    }
    return encodeUtf8(csv.toString());
  }

  private static byte[] encodeUtf8(String text) {
    return text.getBytes(UTF_8);
  }

  private Path writeFile(String relativePath, byte[] content) throws IOException {
    Files.createDirectories(requireNonNull(tempDirectory.resolve(relativePath).getParent()));
    return Files.write(tempDirectory.resolve(relativePath), content);
  }

  private static CommandResult runBatch(Object... args) {
    return CommandResult.runCommand(
        Stream.concat(Stream.of("batch", "--no-report", "--format=json"), Arrays.stream(args))
            .toArray());
  }

  private List<String> getAnalyzedFileNames(CommandResult result) {
    return getRelativeFileNames(result.parseJson().get("files"));
  }

  private List<String> getRelativeFileNames(JsonNode fileEntries) {
    int prefixLength = tempDirectory.resolve("in").toString().length() + 1;
    return fileEntries.findValuesAsText("file").stream()
        .map(fileName -> fileName.substring(prefixLength))
        .toList();
  }
}
