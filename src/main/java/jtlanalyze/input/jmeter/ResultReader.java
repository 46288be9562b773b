package jtlanalyze.input.jmeter;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.UnsupportedFormatException;
import jtlanalyze.input.archive.ArchiveWalker;
import jtlanalyze.input.archive.InputEntry;
import jtlanalyze.input.archive.InputNames;
import jtlanalyze.model.DataLoss;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleSink;
import org.jspecify.annotations.Nullable;

/** Reads the result files in an input, and accounts for everything else in it. */
public final class ResultReader implements ArchiveWalker.Visitor {
  private static final int MAX_LISTED_LOSSES = 5;

  private final InputSource input;
  private final ContentReader contentReader;
  private final boolean live;
  private final SampleSink sink;
  private final ExecutionContext executionContext;
  private final DuplicateFileFilter duplicateFilter;
  private final List<ReadContext> contexts = new ArrayList<>();

  /** Empty entries that only the names of other entries can identify as results. */
  private final List<String> emptyEntryNames = new ArrayList<>();

  private boolean isOfficeFile;
  private boolean hasArchiveLoss;

  private ResultReader(
      InputSource input,
      ReadOptions options,
      SampleSink sink,
      ExecutionContext executionContext,
      DuplicateFileFilter duplicateFilter) {
    this.input = input;
    this.sink = sink;
    this.executionContext = executionContext;
    this.duplicateFilter = duplicateFilter;
    contentReader = new ContentReader(options);
    live = options.live();
  }

  /**
   * Emits the samples of {@code input} to {@code sink}. Returns a summary for each result file in
   * it, and for each part that cannot be read. Throws if data loss leaves no rows.
   */
  public static List<ReadSummary> read(
      InputSource input, ReadOptions options, SampleSink sink, ExecutionContext executionContext) {
    return readInputs(List.of(input), options, sink, executionContext, summary -> {});
  }

  /**
   * Like {@link #read}, for the inputs of one test. Error and trace files among them are treated as
   * in an archive. {@code summaryConsumer} receives the summaries of each input at its end.
   */
  public static List<ReadSummary> readInputs(
      List<InputSource> inputs,
      ReadOptions options,
      SampleSink sink,
      ExecutionContext executionContext,
      Consumer<ReadSummary> summaryConsumer) {
    List<ReadSummary> summaries = new ArrayList<>();
    try (DuplicateFileFilter duplicateFilter = new DuplicateFileFilter(inputs)) {
      for (InputSource input : inputs.stream().sorted(DuplicateFileFilter.READ_ORDER).toList()) {
        for (ReadSummary summary :
            new ResultReader(input, options, sink, executionContext, duplicateFilter).readInput()) {
          summaryConsumer.accept(summary);
          summaries.add(summary);
        }
      }
    } catch (IOException e) {
      throw new UserException("cannot close a temporary file", e);
    }
    if (summaries.isEmpty()) {
      throw new UserException(
          inputs.stream().map(InputSource::name).collect(joining(", ")) + " have no samples.");
    }
    return summaries;
  }

  private List<ReadSummary> readInput() {
    try {
      ArchiveWalker.walkInput(input, this);
      reportEmptyResultEntries();
      boolean isInputDeferred = duplicateFilter.isDeferred(input.name());
      duplicateFilter.resolveDeferredEntries(input, new DeferredEntryReader());
      // A compared file may have no counted rows, which leaves the other inputs usable.
      return isInputDeferred
          ? contexts.stream().map(ReadContext::createSummary).toList()
          : createSummaries(input.name());
    } catch (IOException e) {
      throw new UserException("cannot read " + input.name(), e);
    }
  }

  @Override
  public void visitEntry(InputEntry entry) throws IOException {
    if (duplicateFilter.deferEntry(entry)) {
      return;
    }
    String name = entry.getName();
    if (!entry.isInArchive()) {
      readFile(entry);
    } else if (!InputNames.isLog(name) || entry.hasResultPrefix()) {
      isOfficeFile |= name.endsWith("![Content_Types].xml");
      boolean isEmptyDataFile = InputNames.isDataFile(name) && entry.isBlank();
      List<ReadContext> entryContexts =
          readEntry(entry, duplicateFilter.wrapSink(input, entry, sink));
      contexts.addAll(entryContexts);
      if (isEmptyDataFile && entryContexts.isEmpty()) {
        emptyEntryNames.add(name);
      }
    }
  }

  @Override
  public void visitDataLoss(DataLoss dataLoss) {
    // An archive that ends inside or after a result file is one truncation, not two.
    ReadContext lastContext = contexts.isEmpty() ? null : contexts.get(contexts.size() - 1);
    if (lastContext == null
        || dataLoss.type() != DataLoss.Type.TRUNCATED
        || !lastContext.getFileName().startsWith(dataLoss.fileName() + "!")) {
      contexts.add(createLossContext(dataLoss));
    } else if (!isTruncated(lastContext)) {
      lastContext.recordDataLoss(
          DataLoss.Type.TRUNCATED, "is in a truncated archive, so an unknown part is missing");
    }
  }

  /** Reads an input that is not an archive. Content other than results is an error. */
  private void readFile(InputEntry entry) throws IOException {
    ReadContext context =
        new ReadContext(
            entry.getName(), duplicateFilter.wrapSink(input, entry, sink), executionContext);
    try {
      // An empty file is a generator without samples, but a live one may not have appeared.
      if (live || !entry.isBlank()) {
        contentReader.readContent(entry.getContent(), context);
      }
    } catch (UnsupportedFormatException e) {
      DataLoss dataLoss = live ? null : entry.findLossInUnrecognizedContent();
      throw dataLoss == null ? e : new UserException(dataLoss.formatMessage(), e);
    }
    recordLoss(context, entry.readToEnd());
    contexts.add(context);
  }

  /** Returns the context of an archive entry, or none if it is recognized as not being results. */
  private List<ReadContext> readEntry(InputEntry entry, SampleSink entrySink) throws IOException {
    String name = entry.getName();
    ReadContext context = new ReadContext(name, entrySink, executionContext);
    try {
      contentReader.readContent(entry.getContent(), context);
      recordLoss(context, entry.readToEnd());
      return List.of(context);
    } catch (UserException e) {
      if (e.getCause() instanceof IOException) {
        throw e;
      }
      boolean hasLostResults =
          e instanceof UnsupportedFormatException formatException
              ? !formatException.isSimilarFormat() && InputNames.isResultFile(name)
              : entry.isLikelyResultFile() || context.createSummary().rowCount() > 0;
      DataLoss dataLoss = entry.findLossInUnrecognizedContent();
      if (dataLoss == null && hasLostResults) {
        dataLoss = new DataLoss(name, DataLoss.Type.UNREAD, extractReason(e, name));
      }
      recordLoss(context, dataLoss);
      return dataLoss == null ? List.of() : List.of(context);
    }
  }

  private void reportEmptyResultEntries() {
    if (emptyEntryNames.isEmpty()) {
      return;
    }
    Set<String> seriesNames =
        contexts.stream()
            .map(context -> InputNames.getSeriesName(context.getFileName()))
            .collect(toSet());
    for (String name : emptyEntryNames) {
      if (seriesNames.contains(InputNames.getSeriesName(name))) {
        visitDataLoss(new DataLoss(name, DataLoss.Type.UNREAD, "is empty"));
      }
    }
  }

  private List<ReadSummary> createSummaries(String inputName) {
    if (contexts.isEmpty()) {
      throw UnsupportedFormatException.createForUnrelatedFormat(
          inputName,
          isOfficeFile ? ContentReader.OFFICE_FILE_DESCRIPTION : "has no JMeter results in it.");
    }
    List<ReadSummary> summaries = contexts.stream().map(ReadContext::createSummary).toList();
    String lossMessages =
        summaries.stream()
            .flatMap(summary -> summary.dataLosses().stream())
            .map(DataLoss::formatMessage)
            .limit(MAX_LISTED_LOSSES)
            .collect(joining("\n"));
    if (!live
        && hasArchiveLoss
        && summaries.stream().allMatch(summary -> summary.rowCount() == 0)) {
      throw new UserException(lossMessages);
    }
    return summaries;
  }

  private ReadContext createLossContext(DataLoss dataLoss) {
    ReadContext context = new ReadContext(dataLoss.fileName(), sink, executionContext);
    recordLoss(context, dataLoss);
    return context;
  }

  private void recordLoss(ReadContext context, @Nullable DataLoss dataLoss) {
    hasArchiveLoss |= dataLoss != null;
    if (dataLoss != null && !(dataLoss.type() == DataLoss.Type.TRUNCATED && isTruncated(context))) {
      context.recordDataLoss(dataLoss.type(), dataLoss.reason());
    }
  }

  private static boolean isTruncated(ReadContext context) {
    return context.createSummary().dataLosses().stream()
        .anyMatch(dataLoss -> dataLoss.type() == DataLoss.Type.TRUNCATED);
  }

  /** Returns the message of {@code error} in the form of {@link DataLoss#reason}. */
  private static String extractReason(UserException error, String fileName) {
    String message = String.valueOf(error.getMessage()).replaceFirst("\\.$", "");
    return message.startsWith(fileName + " ")
        ? message.substring(fileName.length() + 1)
        : "cannot be read: " + message;
  }

  private final class DeferredEntryReader implements DuplicateFileFilter.EntryReader {
    @Override
    public List<ReadContext> readEntry(InputEntry entry, SampleSink entrySink) throws IOException {
      return ResultReader.this.readEntry(entry, entrySink);
    }

    @Override
    public void countEntry(InputEntry entry) throws IOException {
      contexts.addAll(readEntry(entry, duplicateFilter.wrapSink(input, entry, sink)));
    }

    @Override
    public void addDataLoss(DataLoss dataLoss) {
      contexts.add(createLossContext(dataLoss));
    }
  }
}
