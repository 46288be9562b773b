package jtlanalyze.diagnosis.attribution;

import org.jspecify.annotations.Nullable;

/**
 * A group whose successful requests are slower than others of the same labels at the same time.
 *
 * @param phase null unless one phase explains most of the difference
 */
public record SlowGroup(RequestGroup group, Means elapsedMs, @Nullable PhaseIncrease phase) {}
