/** The Maven goals. They use only {@code jtlanalyze.api}. */
@NullMarked
package jtlanalyze.maven;

import org.jspecify.annotations.NullMarked;
