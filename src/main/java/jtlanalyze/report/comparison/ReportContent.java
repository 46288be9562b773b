package jtlanalyze.report.comparison;

import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.output.ReportOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.format.OutputFormat;
import jtlanalyze.output.format.Report;

/** The optional files of a comparison's or a trend's report directory. */
public record ReportContent(boolean hasCharts, boolean hasJunit) {
  /**
   * Writes the report files other than the page. {@code dataFileName} is the base name of the JSON
   * and CSV files.
   */
  public void writeFiles(
      Report report, String dataFileName, TextContent junit, ReportOutput output) {
    output.writeText("report.txt", OutputFormat.TEXT.renderReport(report));
    output.writeText("summary.md", OutputFormat.MARKDOWN.renderReport(report));
    output.writeText(dataFileName + ".json", report.renderJson());
    output.writeText(dataFileName + ".csv", report.renderCsv());
    if (hasJunit) {
      output.writeText("junit.xml", junit);
    }
  }

  /** Returns the names of the files that {@link #writeFiles} writes. */
  public List<String> listFileNames(String dataFileName) {
    return Stream.of(
            "report.txt", "summary.md", dataFileName + ".json", dataFileName + ".csv", "junit.xml")
        .filter(fileName -> hasJunit || !fileName.equals("junit.xml"))
        .toList();
  }
}
