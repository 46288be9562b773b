/** The findings: one record for each kind, with its values and its message. */
@NullMarked
package jtlanalyze.finding.result;

import org.jspecify.annotations.NullMarked;
