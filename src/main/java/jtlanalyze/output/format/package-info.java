/** The report formats, and the interface of the reports that they render. */
@NullMarked
package jtlanalyze.output.format;

import org.jspecify.annotations.NullMarked;
