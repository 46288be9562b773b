package jtlanalyze.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jtlanalyze.baseline.NotSummaryException;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.baseline.RunSnapshotStore;
import jtlanalyze.comparison.FilterReconciler;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.filter.SampleFilter;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.trend.TrendDiagnostic;
import jtlanalyze.trend.TrendRun;
import org.jspecify.annotations.Nullable;

/** Reads the files of a history, retaining no summary in memory. Thread-safe. */
record TrendRunReader(TestLoader loader, RunSnapshotStore snapshotStore) {
  /** The {@code run} or the read {@code failure} of a file. Both are null for an unrelated file. */
  record ReadResult(
      @Nullable TrendRun run, List<Diagnostic> warnings, @Nullable Diagnostic failure) {}

  /** Reads summaries in parallel, and result files sequentially, since each uses all threads. */
  List<ReadResult> readFiles(List<TrendInputScanner.RunFile> files) {
    List<ReadResult> results =
        new ArrayList<>(
            loader
                .context()
                .mapInParallel(
                    files.stream().filter(TrendInputScanner.RunFile::isJson).toList(),
                    this::tryReadFile));
    files.stream().filter(file -> !file.isJson()).forEach(file -> results.add(tryReadFile(file)));
    return results;
  }

  private ReadResult tryReadFile(TrendInputScanner.RunFile file) {
    String name = file.input().name();
    try {
      return readFile(file.input());
    } catch (UserException e) {
      // A file named *.json that does not parse may be a summary whose writer failed.
      boolean isOtherFormat =
          e instanceof NotSummaryException
              || (e instanceof UnsupportedFormatException && !file.isJson());
      boolean mayBeRun =
          file.isJson() || InputNames.isDataFile(name) || e.getCause() instanceof IOException;
      boolean isUnrelated = !file.isRequired() && (isOtherFormat || !mayBeRun);
      return new ReadResult(
          null,
          List.of(),
          isUnrelated
              ? null
              : new TrendDiagnostic.Unreadable(name, String.valueOf(e.getMessage())));
    }
  }

  private ReadResult readFile(InputSource source) {
    SampleFilter sampleFilter = loader.configuration().sampleFilter();
    ComparisonInput input = ComparisonInput.read(source, loader);
    // If sampleFilter is not applicable, the summary retains its filters and is skipped later.
    UnaryOperator<ComparisonInput> filterFunction =
        FilterReconciler.canApplyFilters(sampleFilter, input.snapshot().filters())
            ? unfilteredInput -> unfilteredInput.applyFilter(sampleFilter)
            : UnaryOperator.identity();
    ComparisonInput filteredInput = filterFunction.apply(input);
    Path path = source.path();
    Supplier<RunSnapshot> snapshotSupplier =
        input.isFromSummary() && path != null && Files.isRegularFile(path)
            ? () -> filterFunction.apply(ComparisonInput.read(source, loader)).snapshot()
            : snapshotStore.storeSnapshot(filteredInput.snapshot());
    return new ReadResult(
        TrendRun.of(filteredInput.snapshot(), snapshotSupplier), filteredInput.warnings(), null);
  }
}
