package jtlanalyze.service;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.OptionalAggregation;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnosis.DiagnosisOptions;
import jtlanalyze.input.InputSource;
import jtlanalyze.metric.AnalysisSettings;

/** Analyzes result files with every optional aggregation. */
final class AnalysisFixtures {
  private AnalysisFixtures() {}

  static Analysis analyzeFile(Path file, AnalysisSettings settings) {
    return diagnoseFile(file, settings).analysis();
  }

  static DiagnosedTest diagnoseFile(Path file, AnalysisSettings settings) {
    AnalysisConfiguration defaultConfiguration =
        AnalysisConfiguration.createDefault(ZoneOffset.UTC);
    AnalysisConfiguration configuration =
        new AnalysisConfiguration(
            defaultConfiguration.readOptions(),
            defaultConfiguration.malformedRowLimit(),
            defaultConfiguration.sampleFilter(),
            settings);
    try (ExecutionContext context = new ExecutionContext()) {
      return DiagnosedTest.loadTest(
          new TestLoader(context, configuration, ProgressListener.NONE),
          List.of(InputSource.of(file)),
          EnumSet.allOf(OptionalAggregation.class),
          DiagnosisOptions.DEFAULT,
          List.of());
    }
  }
}
