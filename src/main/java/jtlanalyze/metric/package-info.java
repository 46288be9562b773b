/** Sample statistics and the metrics computed from them. */
@NullMarked
package jtlanalyze.metric;

import org.jspecify.annotations.NullMarked;
