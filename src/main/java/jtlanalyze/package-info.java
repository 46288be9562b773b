/** Analyzes JMeter result files. See docs/architecture.md for the data flow. */
@NullMarked
package jtlanalyze;

import org.jspecify.annotations.NullMarked;
