/** Attributes slow and failed requests to a label, a phase, a generator or a sample variable. */
@NullMarked
package jtlanalyze.diagnosis.attribution;

import org.jspecify.annotations.NullMarked;
