package jtlanalyze.bench;

/**
 * Marks a class and its subclasses as containing {@link Benchmark} methods. Each method runs on a
 * new instance created by the no-argument constructor, which is not timed.
 */
public interface Case {}
