/** Streams JMeter's XML result format and recovers from malformed elements. */
@NullMarked
package jtlanalyze.input.jmeter.xml;

import org.jspecify.annotations.NullMarked;
