/** Detects notable behavior in a test. Thresholds favor false negatives over false positives. */
@NullMarked
package jtlanalyze.finding;

import org.jspecify.annotations.NullMarked;
