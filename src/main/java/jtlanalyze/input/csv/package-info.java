/** Block splitting, field scanning and number parsing for CSV bytes. */
@NullMarked
package jtlanalyze.input.csv;

import org.jspecify.annotations.NullMarked;
