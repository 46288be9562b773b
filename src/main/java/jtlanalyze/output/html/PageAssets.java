package jtlanalyze.output.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** The style sheet and the script of every page, each concatenated from its resources. */
final class PageAssets {
  private static final String UPLOT_DIRECTORY = "/META-INF/resources/webjars/uplot/1.6.30/";

  static final String STYLE_SHEET =
      readResources(UPLOT_DIRECTORY + "dist/uPlot.min.css", "page.css", "charts.css");

  static final String SCRIPT =
      "/* uPlot:\n"
          + readResources(UPLOT_DIRECTORY + "LICENSE")
          + "\n*/\n"
          + readResources(UPLOT_DIRECTORY + "dist/uPlot.iife.min.js")
          + "\n(() => {\n\"use strict\";\n"
          + readResources(
              "state.js",
              "timeline.js",
              "chart-model.js",
              "chart-plot.js",
              "chart-painters.js",
              "chart-readout.js",
              "chart-input.js",
              "chart-view.js",
              "bar-view.js",
              "downloads.js",
              "tables.js",
              "labels.js",
              "main.js")
          + "})();\n";

  private PageAssets() {}

  private static String readResources(String... resourcePaths) {
    return Stream.of(resourcePaths).map(PageAssets::readResource).collect(joining("\n"));
  }

  private static String readResource(String resourcePath) {
    try (InputStream in =
        requireNonNull(PageAssets.class.getResourceAsStream(resourcePath), resourcePath)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
