/** The achieved request rate against a target, and the correction for coordinated omission. */
@NullMarked
package jtlanalyze.diagnosis.rate;

import org.jspecify.annotations.NullMarked;
