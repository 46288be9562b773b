/** Individual samples with their position in the input: the slowest, and examples of errors. */
@NullMarked
package jtlanalyze.diagnosis.sample;

import org.jspecify.annotations.NullMarked;
