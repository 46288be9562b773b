package jtlanalyze.diagnosis.attribution;

/**
 * A group in which an event, a failure or an outlier, is more frequent than in comparable requests.
 *
 * @param rates fractions of the requests
 * @param percentOfEvents the group's percentage of all events
 */
public record HighRateGroup(RequestGroup group, Means rates, double percentOfEvents) {}
