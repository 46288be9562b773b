/** Detectors and their input. They return the records of the result package. */
@NullMarked
package jtlanalyze.finding.detector;

import org.jspecify.annotations.NullMarked;
