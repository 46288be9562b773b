package jtlanalyze.api;

/** The formats of {@link Result#renderReport}. */
public enum ReportFormat {
  TEXT,
  /** For an analysis, the content of summary.json, which can serve as a baseline. */
  JSON,
  MARKDOWN,
  CSV
}
