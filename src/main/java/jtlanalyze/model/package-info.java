/** Value types that every layer shares: samples, labels, time ranges and read summaries. */
@NullMarked
package jtlanalyze.model;

import org.jspecify.annotations.NullMarked;
