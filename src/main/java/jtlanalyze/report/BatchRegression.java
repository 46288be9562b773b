package jtlanalyze.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.finding.Findings;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.HealthyRun;
import jtlanalyze.finding.result.ValueFormatter;
import jtlanalyze.model.EvaluationStatus;
import jtlanalyze.output.html.HtmlDocumentWriter;

/**
 * The finding that a run of a batch regressed from the previous run of its test.
 *
 * @param details complete sentences that describe the regressed rows
 */
public record BatchRegression(String previousRunName, String details) implements Finding {
  /** The directory of the comparison, within the run's report directory. */
  public static final String COMPARISON_DIRECTORY = "comparison";

  @Override
  public String getChartName() {
    return "response-time-over-time";
  }

  @Override
  public String formatMessage(ValueFormatter formatter) {
    return formatMessage();
  }

  /** Returns {@code findings} with this finding prepended and {@link HealthyRun} removed. */
  public Findings prependTo(Findings findings) {
    List<Finding> items = new ArrayList<>(List.of(this));
    List<String> messages = new ArrayList<>(List.of(formatMessage()));
    for (int i = 0; i < findings.items().size(); i++) {
      if (!(findings.items().get(i) instanceof HealthyRun)) {
        items.add(findings.items().get(i));
        messages.add(findings.messages().get(i));
      }
    }
    return new Findings(items, messages, findings.saturation());
  }

  /**
   * Writes a banner and links to the comparison and the index, if {@code report} has this finding.
   */
  static void writeBanner(AnalysisReport report, HtmlDocumentWriter page) {
    Finding.findFirst(report.findings().items(), BatchRegression.class)
        .ifPresent(
            regression -> {
              page.writeStatus(
                  EvaluationStatus.FAILED, "REGRESSED from " + regression.previousRunName);
              Map<String, String> urlsByText = new LinkedHashMap<>();
              urlsByText.put(
                  "Comparison with the previous run", COMPARISON_DIRECTORY + "/index.html");
              urlsByText.put("All runs", "../../index.html");
              page.writeLinks(urlsByText);
            });
  }

  private String formatMessage() {
    return "Regressed from the previous run, " + previousRunName + ": " + details;
  }
}
