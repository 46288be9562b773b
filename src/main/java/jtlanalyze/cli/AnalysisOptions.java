package jtlanalyze.cli;

import java.util.function.UnaryOperator;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.service.AnalysisConfiguration;
import picocli.CommandLine.ArgGroup;

/** Options shared by the commands that analyze complete files. */
final class AnalysisOptions {
  @ArgGroup(validate = false, heading = ChartOptions.HEADING)
  ChartOptions chartOptions = new ChartOptions();

  @ArgGroup(validate = false, heading = StatisticsOptions.HEADING)
  StatisticsOptions statisticsOptions = new StatisticsOptions();

  @ArgGroup(validate = false, heading = LabelOptions.HEADING)
  LabelOptions labelOptions = new LabelOptions();

  @ArgGroup(validate = false, heading = TimeOptions.HEADING)
  TimeOptions timeOptions = new TimeOptions();

  @ArgGroup(validate = false, heading = ReadingOptions.HEADING)
  ReadingOptions readingOptions = new ReadingOptions();

  /**
   * Validates all option values before any input file is opened, and applies {@code customizer} to
   * the settings.
   */
  AnalysisConfiguration createConfiguration(UnaryOperator<AnalysisSettings> customizer) {
    AnalysisSettings settings =
        customizer.apply(
            statisticsOptions.createSettings(
                AnalysisSettings.DEFAULT_PERCENTILES, chartOptions.parseGranularityMs()));
    return new AnalysisConfiguration(
        readingOptions.createReadOptions(settings.zone()),
        readingOptions.parseMalformedRowLimit(),
        timeOptions.createSampleFilter(labelOptions),
        settings);
  }
}
