/** Finds steps and drift in a history of runs. docs/trend.md describes the method. */
@NullMarked
package jtlanalyze.trend;

import org.jspecify.annotations.NullMarked;
