/** The content of a batch index. */
@NullMarked
package jtlanalyze.report.batch;

import org.jspecify.annotations.NullMarked;
