/** Load steps, and the capacity that they imply. */
@NullMarked
package jtlanalyze.diagnosis.load;

import org.jspecify.annotations.NullMarked;
