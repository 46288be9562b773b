package jtlanalyze.metric;

import java.util.regex.Pattern;

/** The Apdex thresholds of the labels that {@code labelPattern} matches in full. */
public record LabelApdexThresholds(Pattern labelPattern, ApdexThresholds thresholds) {}
