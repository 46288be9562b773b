package jtlanalyze.output.document;

import jtlanalyze.model.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * A statement about a test, and the location of its evidence.
 *
 * @param chartName the chart that shows the finding; the document may not contain it
 * @param timeRange null if the finding applies to the entire test
 */
public record FindingItem(String text, String chartName, @Nullable TimeRange timeRange) {}
