/** Estimates capacity and attributes response times, from the stored samples. */
@NullMarked
package jtlanalyze.diagnosis;

import org.jspecify.annotations.NullMarked;
