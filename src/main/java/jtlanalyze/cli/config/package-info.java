/** Option values from outside the command line, such as the configuration file. */
@NullMarked
package jtlanalyze.cli.config;

import org.jspecify.annotations.NullMarked;
