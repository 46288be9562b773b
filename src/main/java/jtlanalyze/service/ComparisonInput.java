package jtlanalyze.service;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.baseline.BaselineReader;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.comparison.FilterReconciler;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.input.InputSource;

/**
 * One run of a comparison or a trend, read from a result file or a JSON summary. The format is
 * detected from the content.
 *
 * @param isFromSummary whether {@code snapshot} was read from a JSON summary
 */
record ComparisonInput(RunSnapshot snapshot, boolean isFromSummary, List<Diagnostic> warnings) {

  static ComparisonInput read(InputSource input, TestLoader loader) {
    try (BufferedInputStream in = new BufferedInputStream(input.opener().openStream())) {
      if (BaselineReader.isJson(in)) {
        return new ComparisonInput(BaselineReader.readSnapshot(input.name(), in), true, List.of());
      }
      Analysis analysis =
          loader.analyzeInputs(
              List.of(new InputSource(input.name(), () -> in, input.path())),
              Set.of(OptionalAggregation.BASELINE));

      return new ComparisonInput(
          RunSnapshot.of(input.name(), analysis), false, analysis.inputSummary().listWarnings());
    } catch (IOException e) {
      throw new UserException("cannot read " + input.name(), e);
    } catch (UserException e) {
      String message = String.valueOf(e.getMessage());
      throw message.contains(input.name())
          ? e
          : new UserException(input.name() + ": " + message, e);
    }
  }

  /** Applies {@code sampleFilter} to a summary. A result file was filtered as it was read. */
  ComparisonInput applyFilter(SampleFilter sampleFilter) {
    if (!isFromSummary) {
      return this;
    }
    List<Diagnostic> filterWarnings = new ArrayList<>();
    return new ComparisonInput(
        FilterReconciler.applyFilter(sampleFilter, snapshot, filterWarnings), true, filterWarnings);
  }
}
