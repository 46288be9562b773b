package jtlanalyze.finding.detector;

import java.util.List;
import java.util.Map;
import jtlanalyze.diagnosis.attribution.Attributor;
import jtlanalyze.diagnosis.load.Capacity;
import jtlanalyze.diagnosis.load.LoadStep;
import jtlanalyze.diagnosis.timing.PhaseTimes;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.ServerMetric;
import org.jspecify.annotations.Nullable;

/**
 * The results of a diagnosis that detectors read.
 *
 * @param attributor null if the samples are statistical batches
 */
public record DiagnosisInput(
    List<LoadStep> loadSteps,
    @Nullable Capacity capacity,
    Map<LabelKey, PhaseTimes> phaseTimes,
    List<ServerMetric> serverMetrics,
    @Nullable Attributor attributor) {}
