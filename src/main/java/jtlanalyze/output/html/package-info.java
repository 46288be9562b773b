/** HTML pages that work offline and are complete without scripts or inline styles. */
@NullMarked
package jtlanalyze.output.html;

import org.jspecify.annotations.NullMarked;
