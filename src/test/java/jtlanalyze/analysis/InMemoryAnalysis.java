package jtlanalyze.analysis;

import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.concurrent.SectionProfiler;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.metric.AnalysisSettings;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.Sample;
import jtlanalyze.model.SampleBatch;
import jtlanalyze.model.SampleField;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.SampleStore;

/** Stores samples as one complete file with every column, and analyzes them. */
public final class InMemoryAnalysis {
  /** Receives an analysis while its samples and threads are still available. */
  public interface AnalysisQuery<T> {
    T computeResult(ExecutionContext context, FilteredSamples samples, Analysis analysis);
  }

  private InMemoryAnalysis() {}

  public static Analysis analyzeSamples(
      List<Sample> samples, int threadCount, Set<OptionalAggregation> aggregations) {
    return queryAnalysis(
        samples, threadCount, aggregations, (context, filteredSamples, analysis) -> analysis);
  }

  public static <T> T queryAnalysis(
      List<Sample> samples,
      int threadCount,
      Set<OptionalAggregation> aggregations,
      AnalysisQuery<T> query) {
    ReadSummary summary =
        new ReadSummary(
            "run",
            samples.size(),
            0,
            List.of(),
            false,
            List.of(),
            EnumSet.allOf(SampleField.class),
            List.of(),
            List.of());
    try (SampleStore store = new SampleStore(SampleFilter.ALL, List.of());
        ExecutionContext context = new ExecutionContext(threadCount, SectionProfiler.NO_OP)) {
      store.accept(new SampleBatch("run", 0, samples));
      FilteredSamples filteredSamples = FilteredSamples.fromStore(store, ZoneOffset.UTC);
      Analyzer analyzer =
          new Analyzer(
              context,
              filteredSamples,
              new InputSummary(List.of(summary)),
              AnalysisSettings.createDefault(ZoneOffset.UTC));
      return query.computeResult(context, filteredSamples, analyzer.analyze(aggregations));
    }
  }
}
