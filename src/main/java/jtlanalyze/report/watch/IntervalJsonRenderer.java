package jtlanalyze.report.watch;

import jtlanalyze.live.CumulativeStatistics;
import jtlanalyze.live.Interval;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.SampleStatistics;
import jtlanalyze.output.JsonOutput;
import jtlanalyze.output.TextContent;
import jtlanalyze.report.StatisticsJsonWriter;
import jtlanalyze.text.TimeFormatter;

/** Renders an interval as one line of JSON. Keys may be added but never changed. */
public final class IntervalJsonRenderer {
  private final StatisticsJsonWriter statisticsWriter;

  public IntervalJsonRenderer(AnalysisSettings settings) {
    statisticsWriter = new StatisticsJsonWriter(settings);
  }

  /**
   * Renders {@code interval}. If {@code isLastInterval}, includes each label's cumulative metrics.
   */
  public TextContent renderLine(
      Interval interval, CumulativeStatistics cumulative, boolean isLastInterval) {
    SampleStatistics cumulativeTotal = cumulative.computeTotal();
    return JsonOutput.renderLine(
        json -> {
          json.writeStringField("time", TimeFormatter.formatIsoInstant(interval.startMs()));
          if (interval.threadCount() > 0) {
            json.writeNumberField("threads", interval.threadCount());
          } else {
            json.writeNullField("threads");
          }
          statisticsWriter.writeObject(json, "total", interval.labelTable().total());
          statisticsWriter.writeObject(json, "netTotal", interval.labelTable().netTotal());
          JsonOutput.writeObjectArray(
              json,
              "labels",
              interval.labelTable().rows(),
              row -> statisticsWriter.writeLabelFields(json, row));
          statisticsWriter.writeObject(json, "cumulative", cumulativeTotal);
          statisticsWriter.writeObject(
              json, "cumulativeNetTotal", cumulative.computeNetTotal(cumulativeTotal));
          if (isLastInterval) {
            JsonOutput.writeObjectArray(
                json,
                "cumulativeLabels",
                cumulative.getLabelTable().rows(),
                row -> statisticsWriter.writeLabelFields(json, row));
          }
          json.writeNumberField("late", interval.getLateSampleCount());
        });
  }
}
