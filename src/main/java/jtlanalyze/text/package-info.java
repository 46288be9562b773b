/** Number and time formatting, and sanitization of input text. */
@NullMarked
package jtlanalyze.text;

import org.jspecify.annotations.NullMarked;
