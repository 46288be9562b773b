/** Finds, runs and reports benchmarks for the bench command. Not part of the public API. */
@NullMarked
package jtlanalyze.bench.runner;

import org.jspecify.annotations.NullMarked;
