package jtlanalyze.service.export;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.export.IntervalSeries;
import jtlanalyze.export.JtlRowWriter;
import jtlanalyze.export.JtlSchema;
import jtlanalyze.export.RowIndexer;
import jtlanalyze.export.SeriesRenderer;
import jtlanalyze.input.InputSource;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.archive.Spool;
import jtlanalyze.input.jmeter.ResultReader;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.model.SampleField;
import jtlanalyze.output.TextContent;
import jtlanalyze.quality.DataQualityAssessment;
import jtlanalyze.quality.DataQualityIssue;
import jtlanalyze.quality.MalformedRowLimit;
import jtlanalyze.service.ProgressListener;
import jtlanalyze.service.TestLoader;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.text.NumberFormatter;

/**
 * Exports rows or a time series. The first read selects samples exactly as an analysis does, and
 * detects data loss before any output is written. A row export then reads the inputs a second time.
 */
public final class ExportService {
  /** Records of the input that the export omits. */
  private record OmittedRecords(long count, String noun, String reason) implements Diagnostic {
    @Override
    public String formatMessage() {
      return "the export omits " + NumberFormatter.formatCount(count, noun) + " " + reason + ".";
    }
  }

  private final ExecutionContext context;

  public ExportService(ExecutionContext context) {
    this.context = context;
  }

  /**
   * Writes the export and returns its warnings.
   *
   * @param contentConsumer receives the export if {@code request} has no output file. The content
   *     is valid only during that call
   */
  public List<Diagnostic> exportSamples(
      ExportRequest request, Consumer<TextContent> contentConsumer) {
    ExportRequest.SeriesOptions seriesOptions = request.seriesOptions();
    ReadOptions options = request.configuration().readOptions();
    try (Spool spool = new Spool()) {
      List<InputSource> inputs =
          seriesOptions == null ? spoolStreams(request.inputs(), spool) : request.inputs();
      ReadOptions firstOptions = seriesOptions == null ? addUrlColumn(options) : options;
      TestLoader loader =
          new TestLoader(
              context,
              request.configuration().withReadOptions(firstOptions),
              ProgressListener.NONE);
      return loader.loadSamples(
          inputs,
          RowIndexer::new,
          (samples, inputSummary, indexer) -> {
            rejectIncompleteInput(
                samples.assessDataQuality(inputSummary),
                request.configuration().malformedRowLimit());
            List<Diagnostic> warnings = new ArrayList<>(inputSummary.listWarnings());
            if (indexer.getReadingCount() > 0) {
              warnings.add(
                  new OmittedRecords(
                      indexer.getReadingCount(), "server reading", "among the samples"));
            }
            ExportContent content;
            if (seriesOptions == null) {
              List<String> variableNames = new ArrayList<>(indexer.getProjectedNames());
              variableNames.removeAll(firstOptions.projectedColumns());
              content =
                  renderRows(
                      request,
                      inputs,
                      JtlSchema.fromInput(inputSummary, variableNames),
                      samples,
                      inputSummary);
            } else {
              IntervalSeries series =
                  new IntervalSeries(
                      samples, inputSummary.getCommonColumns(), seriesOptions.intervalMs());
              if (series.getUntimestampedCount() > 0) {
                warnings.add(
                    new OmittedRecords(
                        series.getUntimestampedCount(), "sample", "without a timestamp"));
              }
              content =
                  new ExportContent.Text(
                      new SeriesRenderer(series, request.configuration().settings())
                          .renderSeries(seriesOptions.format()));
            }
            Path outputFile = request.outputFile();
            if (outputFile == null) {
              contentConsumer.accept(content::writeText);
            } else {
              ExportFileWriter.writeFile(outputFile, content, context);
            }
            return warnings;
          });
    } catch (IOException e) {
      throw new UserException("cannot delete a temporary file", e);
    }
  }

  private ExportContent renderRows(
      ExportRequest request,
      List<InputSource> inputs,
      JtlSchema schema,
      FilteredSamples samples,
      InputSummary firstSummary) {
    ReadOptions options =
        request.configuration().readOptions().withVerbatimColumns(schema.listProjectedNames());
    return out -> {
      JtlRowWriter writer =
          new JtlRowWriter(
              schema, RowIndexer.collectIndexes(samples), options.timestampIsEnd(), out);
      writer.writeHeader();
      InputSummary secondSummary;
      try {
        secondSummary =
            new InputSummary(
                ResultReader.readInputs(inputs, options, writer, context, summary -> {}));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      if (!listRowCounts(secondSummary).equals(listRowCounts(firstSummary))) {
        throw new UserException(
            "an input changed during the export. Export it after the test has ended.");
      }
    };
  }

  private static List<Long> listRowCounts(InputSummary inputSummary) {
    return inputSummary.files().stream().map(ReadSummary::rowCount).toList();
  }

  /** The XML reader reports a URL column only if it is projected. */
  private static ReadOptions addUrlColumn(ReadOptions options) {
    return options.withProjectedColumns(
        Stream.concat(options.projectedColumns().stream(), Stream.of(SampleField.URL.toString()))
            .distinct()
            .toList());
  }

  /** Returns {@code inputs}, with a copy in {@code spool} of each that can be read only once. */
  private static List<InputSource> spoolStreams(List<InputSource> inputs, Spool spool) {
    List<InputSource> repeatableInputs = new ArrayList<>();
    for (InputSource input : inputs) {
      Path path = input.path();
      if (path != null && Files.isRegularFile(path)) {
        repeatableInputs.add(input);
        continue;
      }
      try (InputStream in = input.opener().openStream()) {
        repeatableInputs.add(new InputSource(input.name(), spool.storeStream(in)));
      } catch (IOException e) {
        throw new UserException("cannot read " + input.name(), e);
      }
    }
    return repeatableInputs;
  }

  /** An export cannot record a loss, so a later analysis would accept it as complete. */
  private static void rejectIncompleteInput(
      DataQualityAssessment assessment, MalformedRowLimit limit) {
    String messages =
        assessment.findBlockingIssues(limit).stream()
            .filter(issue -> !(issue instanceof DataQualityIssue.MultipleRuns))
            .map(Diagnostic::formatMessage)
            .collect(joining("\n"));
    if (!messages.isEmpty()) {
      throw new UserException("the export would be incomplete: " + messages);
    }
  }
}
