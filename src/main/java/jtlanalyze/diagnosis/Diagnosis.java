package jtlanalyze.diagnosis;

import java.util.List;
import java.util.Map;
import jtlanalyze.analysis.ErrorStatistics;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.rate.TargetRateResult;
import jtlanalyze.diagnosis.sample.ErrorOccurrences;
import jtlanalyze.diagnosis.sample.SampleRecord;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.diagnosis.timing.TransactionChild;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.ServerMetric;
import org.jspecify.annotations.Nullable;

/**
 * The capacity of a system and the sources of its response times.
 *
 * @param capacity null if there is only one load, or no step is acceptable
 * @param breakdowns the net total by the masked values of a column, keyed by column name
 * @param serverMetrics the readings within the test
 * @param errorOccurrences keyed by {@link ErrorStatistics#message}
 */
public record Diagnosis(
    DiagnosisOptions options,
    List<LoadStep> loadSteps,
    @Nullable Capacity capacity,
    Map<String, Breakdown<String>> breakdowns,
    List<SampleRecord> slowestSamples,
    Map<String, ErrorOccurrences> errorOccurrences,
    Map<LabelKey, PhaseTimes> phaseTimes,
    Map<LabelKey, List<TransactionChild>> transactionChildren,
    List<ServerMetric> serverMetrics,
    List<TargetRateResult> targetRates) {}
