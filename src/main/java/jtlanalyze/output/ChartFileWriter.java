package jtlanalyze.output;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jtlanalyze.chart.Axis;
import jtlanalyze.chart.Chart;
import jtlanalyze.chart.ChartSize;
import jtlanalyze.chart.Palette;
import jtlanalyze.chart.Plot;
import jtlanalyze.chart.Series;
import jtlanalyze.chart.png.PngChartRenderer;
import jtlanalyze.concurrent.ExecutionContext;
import org.jspecify.annotations.Nullable;

/** Writes charts as charts/NAME.png and data/NAME.csv. Thread-safe. */
public final class ChartFileWriter {
  private final ChartSize imageSize;
  private final @Nullable Map<String, byte[]> imagesByChartName;
  private volatile @Nullable Throwable renderFailure;

  public ChartFileWriter(ChartSize imageSize) {
    this(imageSize, false);
  }

  /**
   * With {@code cachesImages}, each chart name is rendered once, so all charts must be of one
   * report.
   */
  public ChartFileWriter(ChartSize imageSize, boolean cachesImages) {
    this.imageSize = imageSize;
    imagesByChartName = cachesImages ? new ConcurrentHashMap<>() : null;
  }

  public ChartSize getImageSize() {
    return imageSize;
  }

  /**
   * Writes the CSV and PNG files of {@code chart}. If the JVM cannot render images, writes only the
   * CSV file, and {@link #describeRenderFailure} returns the cause.
   */
  public void writeChart(Chart chart, ReportOutput output) {
    writeSeriesCsv(chart.name(), chart.plot().exportedSeries(), output);
    renderPng(chart)
        .ifPresent(
            png -> output.writeBytes("charts/" + chart.name() + ".png", out -> out.write(png)));
  }

  /** Renders and discards a small chart in the background to load the graphics classes. */
  public void preloadRenderer(ExecutionContext context) {
    double[] values = {0, 1};
    Plot plot =
        Plot.of(
            Plot.Style.LINES,
            Axis.createDecimalAxis("x"),
            Axis.createDecimalAxis("y"),
            List.of(Series.of("y", Palette.SUCCESS_COLOR, values, values)));
    context.startJob(() -> renderPng(new Chart("", "", "", plot), new ChartSize(200, 200)));
  }

  /** Returns empty if the JVM cannot render images; see {@link #describeRenderFailure}. */
  public Optional<byte[]> renderPng(Chart chart) {
    Map<String, byte[]> cache = imagesByChartName;
    if (cache == null) {
      return renderPng(chart, imageSize);
    }
    // computeIfAbsent would block the threads that render other charts.
    Optional<byte[]> image =
        Optional.ofNullable(cache.get(chart.name())).or(() -> renderPng(chart, imageSize));
    image.ifPresent(png -> cache.put(chart.name(), png));
    return image;
  }

  private Optional<byte[]> renderPng(Chart chart, ChartSize imageSize) {
    try {
      return Optional.of(PngChartRenderer.renderChart(chart, imageSize));
    } catch (LinkageError | InternalError e) {
      // Only the first failure has the root cause; later ones are NoClassDefFoundError.
      renderFailure =
          renderFailure == null || renderFailure instanceof NoClassDefFoundError
              ? e
              : renderFailure;
      return Optional.empty();
    }
  }

  /** Calls {@link #writeChart} for all {@code charts} in parallel. */
  public void writeCharts(ExecutionContext context, List<Chart> charts, ReportOutput output) {
    context.mapInParallel(
        charts,
        chart -> {
          writeChart(chart, output);
          return chart;
        });
  }

  /**
   * Returns the cause of a PNG rendering failure and the packages to install, or null if none
   * failed.
   */
  public @Nullable String describeRenderFailure() {
    Throwable cause = renderFailure;
    while (cause != null && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause == null
        ? null
        : "this Java runtime cannot render images, so the report has no PNG charts ("
            + cause.getMessage()
            + ").\nInstall libfreetype6, libharfbuzz0b and fontconfig (Alpine, Fedora: freetype, harfbuzz, fontconfig)"
            + " with a font, and a Java with the java.desktop module; or use --charts none.";
  }

  public static void writeSeriesCsv(
      String chartName, Iterable<Series> seriesList, ReportOutput output) {
    output.writeText(
        "data/" + chartName + ".csv",
        CsvOutput.renderCsv(
            List.of("series", "x", "y"),
            csv -> {
              // Most series have identical x values, so the formatted values are reused.
              double[] xValues = {};
              String[] formattedXValues = {};
              for (Series series : seriesList) {

                if (!Arrays.equals(xValues, series.x())) {
                  xValues = series.x();
                  formattedXValues =
                      Arrays.stream(xValues)
                          .mapToObj(CsvOutput::formatNumber)
                          .toArray(String[]::new);
                }
                csv.writePointRows(
                    CsvOutput.escapeText(series.name()), formattedXValues, series.y());
              }
            }));
  }
}
