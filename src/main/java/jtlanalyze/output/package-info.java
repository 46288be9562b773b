/** File formats and the report directory, independent of report content. */
@NullMarked
package jtlanalyze.output;

import org.jspecify.annotations.NullMarked;
