/** Parses JMeter's CSV and XML result formats into samples. */
@NullMarked
package jtlanalyze.input.jmeter;

import org.jspecify.annotations.NullMarked;
