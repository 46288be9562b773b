package jtlanalyze.api;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.output.format.OutputFormat;
import jtlanalyze.service.ServiceResult;

/** The verdict and the report of an analysis, a comparison or a trend. */
public abstract sealed class Result permits AnalysisResult, ComparisonResult, TrendResult {
  private final ServiceResult<?> result;
  private final Status status;
  private final List<String> blockingIssues;
  private final List<String> warnings;

  Result(
      ServiceResult<?> result,
      Status status,
      List<? extends Diagnostic> blockingIssues,
      List<? extends Diagnostic> warnings) {
    this.result = result;
    this.status = status;
    this.blockingIssues = blockingIssues.stream().map(Diagnostic::formatMessage).toList();
    this.warnings =
        Stream.concat(
                warnings.stream().map(Diagnostic::formatMessage),
                Stream.ofNullable(result.describeRenderFailure()))
            .toList();
  }

  public Status getStatus() {
    return status;
  }

  /** Returns the reasons for {@link Status#NO_VERDICT}. */
  public List<String> getBlockingIssues() {
    return blockingIssues;
  }

  /** Returns the messages that the command line prints as warnings. */
  public List<String> getWarnings() {
    return warnings;
  }

  /** Renders the report with every row of every table. */
  public String renderReport(ReportFormat format) {
    StringWriter text = new StringWriter();
    try {
      OutputFormat.valueOf(format.name()).renderReport(result.report()).writeTo(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
