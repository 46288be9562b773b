package jtlanalyze.service;

import jtlanalyze.output.format.Report;
import jtlanalyze.output.html.PageOptions;
import org.jspecify.annotations.Nullable;

/**
 * The result of a use case.
 *
 * @param pageOptions the options with which to render {@code report} as an HTML page
 */
public record ServiceResult<R extends Report>(R report, PageOptions pageOptions) {
  /** Returns the cause of a PNG rendering failure, or null if there was none. */
  public @Nullable String describeRenderFailure() {
    return pageOptions.chartWriter().describeRenderFailure();
  }
}
