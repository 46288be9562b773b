package jtlanalyze.metric;

import jtlanalyze.model.LabelKind;

/** The statistics of one label. */
public record LabelStatistics(String name, LabelKind kind, SampleStatistics statistics) {}
