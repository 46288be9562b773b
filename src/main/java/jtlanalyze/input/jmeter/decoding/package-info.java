/** Decodes the fields of a CSV row or an XML element into a sample or a server reading. */
@NullMarked
package jtlanalyze.input.jmeter.decoding;

import org.jspecify.annotations.NullMarked;
