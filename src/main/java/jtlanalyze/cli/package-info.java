/** Commands, options, exit statuses and progress output. Delegates to the other packages. */
@NullMarked
package jtlanalyze.cli;

import org.jspecify.annotations.NullMarked;
