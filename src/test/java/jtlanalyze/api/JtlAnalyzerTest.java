package jtlanalyze.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JtlAnalyzerTest {
  private static final Path SHOP_FILE = Path.of("samples/shop.jtl");

  @TempDir Path directory;

  @Test
  void computesNetTotalOfSampleRun() {
    AnalysisResult result = JtlAnalyzer.builder().addInput(SHOP_FILE).build().analyze();

    assertThat(result.getNetTotal().getCount()).isEqualTo(13_943);
    assertThat(result.getNetTotal().getPercentileMs(95)).isEqualTo(725);
    assertThat(result.getStatus()).isEqualTo(Status.NO_GATES);
    assertThat(result.getLabels())
        .filteredOn(AnalysisResult.Label::isTransaction)
        .extracting(AnalysisResult.Label::name)
        .containsExactly("Browse again", "Checkout");
  }

  @Test
  void evaluatesGatesAndWarnings() {
    AnalysisResult result =
        JtlAnalyzer.builder()
            .addInput(SHOP_FILE)
            .addGate("Pay: p95<700ms")
            .addWarning("p95<1s")
            .build()
            .analyze();

    assertThat(result.getStatus()).isEqualTo(Status.FAILED);
    assertThat(result.getChecks())
        .containsExactly(
            new AnalysisResult.Check("Pay: p95<700ms", "Pay", 755, Status.FAILED, false),
            new AnalysisResult.Check("p95<1s", null, 725, Status.PASSED, true));
  }

  @Test
  void givesNoVerdictForTruncatedInput() throws IOException {
    Path file = Files.writeString(writeRun(0, 100), "17302600", StandardOpenOption.APPEND);

    AnalysisResult result =
        JtlAnalyzer.builder().addInput(file).addGate("p95<1s").build().analyze();

    assertThat(result.getStatus()).isEqualTo(Status.NO_VERDICT);
    assertThat(result.getBlockingIssues()).hasSize(1);
  }

  @Test
  void limitsCapacityBySlo() {
    AnalysisResult result =
        JtlAnalyzer.builder()
            .addInput(Path.of("samples/stepped/results.jtl"))
            .addSlo("Search: p95<300ms")
            .build()
            .analyze();

    assertThat(result.findCapacity()).map(AnalysisResult.Capacity::threadCount).contains(30);
  }

  @Test
  void comparesWithRenderedSummary() throws IOException {
    Path baseline =
        Files.writeString(
            directory.resolve("baseline.json"),
            JtlAnalyzer.builder()
                .addInput(writeRun(0, 100))
                .build()
                .analyze()
                .renderReport(ReportFormat.JSON));
    JtlAnalyzerBuilder candidate = JtlAnalyzer.builder().addInput(writeRun(1, 150));

    ComparisonResult result = candidate.build().compareWith(baseline);

    assertThat(result.getStatus()).isEqualTo(Status.FAILED);
    assertThat(result.getLabels().get(0).changes()).contains(new Change("p50", 104, 154));
    assertThat(candidate.setTolerance(100, 5, 2).build().compareWith(baseline).getStatus())
        .isEqualTo(Status.PASSED);
  }

  @Test
  void namesFirstRunOfStep() throws IOException {
    for (int i = 0; i < 10; i++) {
      writeRun(i, (i < 7 ? 100 : 200) + i % 2);
    }

    TrendResult result = JtlAnalyzer.builder().addInput(directory).build().analyzeTrend();

    assertThat(result.getStatus()).isEqualTo(Status.FAILED);
    assertThat(result.getNetTotal().levelChanges())
        .isNotEmpty()
        .allSatisfy(change -> assertThat(change.runName()).endsWith("7.jtl"));
  }

  @Test
  void retractsPreviousReportWhenInputIsMissing() throws IOException {
    Path file = writeRun(0, 100);
    Path reportDirectory = directory.resolve("report");
    JtlAnalyzer analyzer =
        JtlAnalyzer.builder()
            .addInput(file)
            .addGate("p95<1s")
            .setReportDirectory(reportDirectory)
            .disableCharts()
            .build();
    analyzer.analyze();
    assertThat(reportDirectory.resolve("junit.xml")).exists();
    Files.delete(file);

    assertThatThrownBy(analyzer::analyze).isInstanceOf(JtlAnalyzerException.class);
    assertThat(reportDirectory.resolve("junit.xml")).doesNotExist();
  }

  @Test
  void rejectsInvalidOptions() {
    JtlAnalyzer gatedAnalyzer = JtlAnalyzer.builder().addInput(SHOP_FILE).addGate("p95<1s").build();

    assertThatThrownBy(() -> gatedAnalyzer.compareWith(SHOP_FILE))
        .isInstanceOf(JtlAnalyzerException.class);
    assertThatThrownBy(JtlAnalyzer.builder().addGate("p95")::build)
        .isInstanceOf(JtlAnalyzerException.class);
    assertThatThrownBy(JtlAnalyzer.builder().includeLabels("(")::build)
        .isInstanceOf(JtlAnalyzerException.class);
    assertThatThrownBy(JtlAnalyzer.builder().setTimeRange("soon", null)::build)
        .isInstanceOf(JtlAnalyzerException.class);
    assertThatThrownBy(() -> JtlAnalyzer.builder().setTolerance(Double.NaN, 5, 2))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void leavesProcessStateUnchangedAfterConcurrentCalls() {
    JtlAnalyzer analyzer = JtlAnalyzer.builder().addInput(SHOP_FILE).build();
    String expectedJson = analyzer.analyze().renderReport(ReportFormat.JSON);
    Map<Object, Object> properties = Map.copyOf(System.getProperties());
    var threads = Thread.getAllStackTraces().keySet();
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream stdout = System.out;
    PrintStream stderr = System.err;
    List<String> reports;
    try {
      System.setOut(new PrintStream(output));
      System.setErr(new PrintStream(output));
      reports =
          IntStream.range(0, 4)
              .parallel()
              .mapToObj(i -> analyzer.analyze().renderReport(ReportFormat.JSON))
              .toList();
    } finally {
      System.setOut(stdout);
      System.setErr(stderr);
    }

    assertThat(reports).containsOnly(expectedJson);
    assertThat(output.size()).isZero();
    assertThat(Map.copyOf(System.getProperties())).isEqualTo(properties);
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().startsWith("jtl-analyze"))
        .isSubsetOf(threads);
  }

  private Path writeRun(int dayIndex, int minElapsedMs) throws IOException {
    return Files.writeString(
        directory.resolve(dayIndex + ".jtl"),
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    (1_730_260_000_000L + dayIndex * 86_400_000L + i * 200L)
                        + ","
                        + (minElapsedMs + i % 10)
                        + ",Home,true\n")
            .collect(Collectors.joining("", "timeStamp,elapsed,label,success\n", "")));
  }
}
