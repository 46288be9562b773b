package jtlanalyze.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jtlanalyze.gate.GateEvaluation;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.ApdexThresholds;
import jtlanalyze.metric.LabelApdexThresholds;
import jtlanalyze.output.TextContent;
import jtlanalyze.report.AnalysisReport;
import jtlanalyze.report.ReportTableFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests per-label Apdex thresholds in each format. Both labels have one sample of 100 ms. */
class LabelApdexTest {
  private AnalysisReport report;

  @BeforeEach
  void createReport(@TempDir Path directory) throws IOException {
    AnalysisSettings settings =
        AnalysisSettings.createDefault(ZoneOffset.UTC)
            .withLabelApdexThresholds(
                List.of(
                    new LabelApdexThresholds(
                        Pattern.compile("Pay|Total"), new ApdexThresholds(50, 100))));
    Path file =
        Files.writeString(
            directory.resolve("a.jtl"), "elapsed,label,success\n100,Home,true\n100,Pay,true\n");
    DiagnosedTest diagnosedTest = AnalysisFixtures.diagnoseFile(file, settings);
    report =
        new AnalysisReport(
            "a.jtl",
            diagnosedTest.analysis(),
            diagnosedTest.diagnosis(),
            GateEvaluation.NONE,
            AnalysisReport.DEFAULT_JMETER_PERCENTILES,
            diagnosedTest.findings());
  }

  @Test
  void appliesThresholdsToLabelInJson() throws IOException {
    JsonNode summary = new ObjectMapper().readTree(readContent(report.renderJson()));
    assertThat(Stream.of("/labels/0", "/labels/1", "/total"))
        .map(row -> summary.at(row + "/apdex").asDouble())
        .containsExactly(1.0, 0.5, 1.0);
  }

  @Test
  void appliesThresholdsToLabelInCsv() throws IOException {
    assertThat(readContent(report.renderCsv()).lines())
        .map(line -> line.split(",")[12])
        .containsExactly("apdex", "1", "0.5", "1", "1");
  }

  @Test
  void appliesThresholdsToLabelInTable() {
    assertThat(new ReportTableFactory(report.analysis()).createLabelTable(10).rows())
        .map(cells -> cells.get(cells.size() - 1).text())
        .containsExactly("1.000", "0.500");
  }

  private static String readContent(TextContent content) throws IOException {
    StringWriter writer = new StringWriter();
    content.writeTo(writer);
    return writer.toString();
  }
}
