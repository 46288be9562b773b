/** The export use case. */
@NullMarked
package jtlanalyze.service.export;

import org.jspecify.annotations.NullMarked;
