package jtlanalyze.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.ErrorStatistics;
import jtlanalyze.analysis.TotalBreakdowns;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.metric.Population;
import jtlanalyze.report.chart.ChartContext;
import jtlanalyze.report.chart.ChartKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which samples charts, tables and data files count. */
class PopulationTest {
  private static final AnalysisSettings SETTINGS =
      AnalysisSettings.createDefault(ZoneOffset.UTC).withGranularityMs(1000);
  private static final Path SHOP_SAMPLE_FILE = Path.of("samples/shop.jtl");
  private static final Diagnosis DIAGNOSIS =
      AnalysisFixtures.diagnoseFile(SHOP_SAMPLE_FILE, SETTINGS).diagnosis();
  private static final Analysis NET_ANALYSIS =
      AnalysisFixtures.analyzeFile(SHOP_SAMPLE_FILE, SETTINGS);
  private static final Analysis JMETER_ANALYSIS =
      AnalysisFixtures.analyzeFile(SHOP_SAMPLE_FILE, SETTINGS.withPopulation(Population.JMETER));

  /** With buckets of one second, the sum of the rate values equals the count. */
  @ParameterizedTest
  @CsvSource({
    "TOTAL_PER_SECOND, 13943, 24685",
    "CODES_PER_SECOND, 13943, 24685",
    "RESPONSE_TIME_HEATMAP, 13943, 24685",
    "RESPONSE_TIME_OVERVIEW, 13943, 24685",
    "ERRORS_OVER_TIME, 742, 768",
    "HITS_PER_SECOND, 24685, 24685"
  })
  void countsPopulationInChart(
      ChartKind kind, double expectedNetCount, double expectedJmeterCount) {
    assertThat(sumExportedValues(createPlot(kind, NET_ANALYSIS))).isEqualTo(expectedNetCount);
    assertThat(sumExportedValues(createPlot(kind, JMETER_ANALYSIS))).isEqualTo(expectedJmeterCount);
  }

  @Test
  void countsNetTotalInChartsThatSumLabels() {
    assertThat(sumExportedValues(createPlot(ChartKind.RESPONSE_TIME_DISTRIBUTION, NET_ANALYSIS)))
        .isEqualTo(13_943);
    assertThat(createPlot(ChartKind.TRANSACTIONS_PER_SECOND, NET_ANALYSIS).renderedSeries())
        .last()
        .extracting(Series::computeSum)
        .isEqualTo(742.0);
  }

  @Test
  void omitsSubResultSeriesFromNetPopulation() {
    assertThat(createPlot(ChartKind.RESPONSE_TIME_OVER_TIME, NET_ANALYSIS).exportedSeries())
        .extracting(Series::name)
        .contains("Home", "Checkout")
        .doesNotContain("Home-0");
    assertThat(createPlot(ChartKind.RESPONSE_TIME_OVER_TIME, JMETER_ANALYSIS).exportedSeries())
        .extracting(Series::name)
        .contains("Home-0");
  }

  @ParameterizedTest
  @CsvSource({"RESPONSE_TIME_VS_REQUESTS", "LATENCY_VS_REQUESTS", "HITS_PER_SECOND"})
  void keepsJmeterChartAndNotesSubResults(ChartKind kind) {
    Plot plot = createPlot(kind, NET_ANALYSIS);
    assertThat(plot.renderedSeries())
        .map(series -> Arrays.toString(series.y()))
        .isEqualTo(
            createPlot(kind, JMETER_ANALYSIS).renderedSeries().stream()
                .map(series -> Arrays.toString(series.y()))
                .toList());
    assertThat(plot.notes()).singleElement().asString().contains("sub-results");
  }

  @Test
  void countsPopulationInErrorsAndThreadGroups() {
    assertThat(NET_ANALYSIS.errors().stream().mapToLong(ErrorStatistics::count).sum())
        .isEqualTo(742);
    assertThat(JMETER_ANALYSIS.errors().stream().mapToLong(ErrorStatistics::count).sum())
        .isEqualTo(768);
    assertThat(sumThreadGroupCounts(NET_ANALYSIS.populationBreakdowns())).isEqualTo(13_943);
    assertThat(sumThreadGroupCounts(NET_ANALYSIS.totalBreakdowns())).isEqualTo(24_685);
    assertThat(sumThreadGroupCounts(JMETER_ANALYSIS.populationBreakdowns())).isEqualTo(24_685);
  }

  @Test
  void createsOneErrorSeriesPerRowOfErrorTable() {
    Map<String, Double> countsByError = new HashMap<>();
    createPlot(ChartKind.ERRORS_OVER_TIME, NET_ANALYSIS)
        .exportedSeries()
        .forEach(series -> countsByError.put(series.name(), series.computeSum()));
    assertThat(countsByError)
        .isEqualTo(
            NET_ANALYSIS.errors().stream()
                .collect(
                    Collectors.toMap(ErrorStatistics::message, error -> (double) error.count())));
  }

  @Test
  void appliesSeriesFilterToImageOnly() {
    Plot plot =
        createPlot(
            ChartKind.RESPONSE_TIME_OVER_TIME,
            AnalysisFixtures.analyzeFile(
                SHOP_SAMPLE_FILE,
                SETTINGS.withSeriesFilter(Pattern.compile("^(home|pay)(-success|-failure)?$"))));
    assertThat(plot.renderedSeries()).extracting(Series::name).containsExactly("Home", "Pay");
    assertThat(plot.exportedSeries()).extracting(Series::name).contains("Checkout");
  }

  @Test
  void omitsLabelChartsWhenSeriesFilterMatchesNothing() {
    ChartContext context =
        new ChartContext(
            AnalysisFixtures.analyzeFile(
                SHOP_SAMPLE_FILE, SETTINGS.withSeriesFilter(Pattern.compile("absent"))),
            DIAGNOSIS,
            null);
    assertThat(ChartKind.values())
        .filteredOn(kind -> kind.createChart(context).isPresent())
        .contains(ChartKind.TOTAL_PER_SECOND)
        .doesNotContain(ChartKind.RESPONSE_TIME_DISTRIBUTION, ChartKind.RESPONSE_TIME_OVER_TIME);
  }

  private static long sumThreadGroupCounts(TotalBreakdowns breakdowns) {
    return breakdowns.threadGroups().groups().stream()
        .mapToLong(group -> group.statistics().getSampleCount())
        .sum();
  }

  private static double sumExportedValues(Plot plot) {
    double sum = 0;
    for (Series series : plot.exportedSeries()) {
      sum += series.computeSum();
    }
    return sum;
  }

  private static Plot createPlot(ChartKind kind, Analysis analysis) {
    return kind.createChart(new ChartContext(analysis, DIAGNOSIS, null)).orElseThrow().plot();
  }
}
