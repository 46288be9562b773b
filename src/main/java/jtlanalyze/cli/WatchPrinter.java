package jtlanalyze.cli;

import java.util.List;
import jtlanalyze.gate.WatchEvaluation;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.output.TextContent;
import jtlanalyze.output.document.TextStyle;
import jtlanalyze.report.watch.IntervalJsonRenderer;
import jtlanalyze.report.watch.IntervalTextRenderer;
import jtlanalyze.report.watch.LiveTableRenderer;
import jtlanalyze.report.watch.WatchSummaryRenderer;
import jtlanalyze.service.WatchResult;
import jtlanalyze.text.NumberFormatter;

/** Prints the intervals and the result of {@code watch} in {@code format}. */
record WatchPrinter(
    Console console, String title, AnalysisSettings settings, WatchOptions.Format format) {
  /** Returns a live table for text on a terminal, otherwise a view of one line per interval. */
  WatchView createLiveView() {
    return isTextFormat() && console.isTerminal()
        ? new TerminalWatchView(
            console, () -> new LiveTableRenderer(title, settings, console.createTextStyle(false)))
        : createLineView();
  }

  WatchView createLineView() {
    if (!isTextFormat()) {
      return new WatchView.LineView(console, new IntervalJsonRenderer(settings)::renderLine);
    }
    IntervalTextRenderer renderer = new IntervalTextRenderer(settings);
    return new WatchView.LineView(
        console,
        (interval, cumulative, isLast) ->
            TextContent.of(renderer.renderLine(interval, cumulative)));
  }

  /** Prints the cumulative metrics and the verdict, and returns the exit status. */
  int printResult(WatchResult result) {
    TextStyle style = console.createTextStyle(false);
    if (result.hasPendingRow()) {
      console.printInfo("The last row is incomplete, and is omitted.");
    }
    console.printDiagnostics(result.warnings(), List.of());
    if (result.lateSampleCount() > 0) {
      console.printInfo(
          NumberFormatter.formatCount(result.lateSampleCount(), "sample")
              + " arrived late, and only the cumulative metrics include them. A longer --delay, or JMeter's"
              + " -Jjmeter.save.saveservice.autoflush=true, reduces their number.");
    }
    if (isTextFormat()) {
      console.printContent(
          TextContent.of(
              "\n"
                  + WatchSummaryRenderer.renderStatistics(
                      title, result.statistics(), settings, style)));
    }
    WatchEvaluation evaluation = result.gateEvaluation();
    if (evaluation == null) {
      return result.hasUnreadInput() ? ExitStatus.USER_ERROR : ExitStatus.SUCCESS;
    }
    if (isTextFormat()) {
      console.printContent(
          TextContent.of(
              WatchSummaryRenderer.renderGateEvaluation(evaluation, settings.zone(), style)));
    } else {
      console.printInfo(
          WatchSummaryRenderer.renderGateEvaluation(
                  evaluation, settings.zone(), TextStyle.UNTRUNCATED)
              .strip());
    }
    console.printDiagnostics(evaluation.warningIssues(), evaluation.blockingIssues());
    return ExitStatus.fromStatus(evaluation.status());
  }

  private boolean isTextFormat() {
    return format == WatchOptions.Format.TEXT;
  }
}
