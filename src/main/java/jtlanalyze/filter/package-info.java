/** Sample filters, which are equal by value. */
@NullMarked
package jtlanalyze.filter;

import org.jspecify.annotations.NullMarked;
