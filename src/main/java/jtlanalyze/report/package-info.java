/** The content of a single test's report, in every output format. */
@NullMarked
package jtlanalyze.report;

import org.jspecify.annotations.NullMarked;
