package jtlanalyze.finding;

import java.util.List;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.finding.detector.DetectorInput;
import jtlanalyze.finding.detector.DetectorRegistry;
import jtlanalyze.finding.detector.DiagnosisInput;
import jtlanalyze.finding.result.Finding;
import jtlanalyze.finding.result.Saturation;
import jtlanalyze.finding.result.ValueFormatter;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.model.TimeRange;
import jtlanalyze.store.FilteredSamples;
import org.jspecify.annotations.Nullable;

/**
 * The findings about the net total of a test.
 *
 * @param items the capacity, then the others in descending order of severity; empty if the test has
 *     too few samples
 * @param messages the message of each of {@code items}, at the same index
 * @param saturation null if {@code items} has no {@link Saturation}
 */
public record Findings(
    List<Finding> items, List<String> messages, @Nullable Saturation saturation) {

  /** Scans {@code samples} only if a finding requires attribution. */
  public static Findings of(Analysis analysis, Diagnosis diagnosis, FilteredSamples samples) {
    SampleStatistics netTotal = analysis.getNetTotal();
    return detectFindings(
        analysis,
        new DiagnosisInput(
            diagnosis.loadSteps(),
            diagnosis.capacity(),
            diagnosis.phaseTimes(),
            diagnosis.serverMetrics(),
            netTotal.hasDistribution()
                ? new Attributor(samples, netTotal.getSampleCount())
                : null));
  }

  private static Findings detectFindings(Analysis analysis, DiagnosisInput diagnosis) {
    TimeRange testRange = analysis.getRuns().getOverallRange();
    if (testRange == null) {
      return new Findings(List.of(), List.of(), null);
    }
    List<Finding> items =
        DetectorRegistry.runDetectors(
            DetectorInput.of(
                analysis.labelTable(),
                analysis.getRuns(),
                analysis.perSecondStatistics(),
                analysis.peakThreadCount() > 0,
                diagnosis));
    ValueFormatter formatter =
        new ValueFormatter(
            testRange,
            analysis.settings().zone(),
            analysis.getNetTotal().hasOutcomes(),
            analysis.labelTable().isNetTotalOverTransactions());
    return new Findings(
        items,
        items.stream().map(item -> item.formatMessage(formatter)).toList(),
        Finding.findFirst(items, Saturation.class).orElse(null));
  }
}
