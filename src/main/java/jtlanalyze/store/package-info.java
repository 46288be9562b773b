/** Stores samples as packed columns and scans them. */
@NullMarked
package jtlanalyze.store;

import org.jspecify.annotations.NullMarked;
