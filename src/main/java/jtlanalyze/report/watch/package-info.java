/** The interval and summary output of watch. */
@NullMarked
package jtlanalyze.report.watch;

import org.jspecify.annotations.NullMarked;
