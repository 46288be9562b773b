package jtlanalyze.service;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.gate.WatchEvaluation;
import jtlanalyze.live.CumulativeStatistics;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of watching a test.
 *
 * @param gateEvaluation null if there are no gates
 * @param lateSampleCount the samples that arrived after their interval was emitted
 * @param hasUnreadInput whether an input was never created, or a part of it could not be read
 * @param hasPendingRow whether the last row was still being written, and is excluded
 */
public record WatchResult(
    CumulativeStatistics statistics,
    @Nullable WatchEvaluation gateEvaluation,
    long lateSampleCount,
    boolean hasUnreadInput,
    boolean hasPendingRow,
    List<Diagnostic> warnings) {}
