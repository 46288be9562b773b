package jtlanalyze.model;

/** One value of a server metric, such as "db1 CPU", at {@code epochMs}. */
public record ServerReading(String metricName, long epochMs, double value) {}
