package jtlanalyze.service.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.export.SeriesFormat;
import jtlanalyze.input.InputSource;
import jtlanalyze.service.AnalysisConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A request to export the selected samples of {@code inputs}.
 *
 * @param seriesOptions null to export the rows as a JTL
 * @param outputFile null to pass the export to the service's caller
 */
public record ExportRequest(
    List<InputSource> inputs,
    AnalysisConfiguration configuration,
    @Nullable SeriesOptions seriesOptions,
    @Nullable Path outputFile) {

  /** The interval length and the format of a time series. */
  public record SeriesOptions(long intervalMs, SeriesFormat format) {
    public SeriesOptions {
      if (intervalMs < 1) {
        throw new UserException("--interval must be at least 1ms.");
      }
    }
  }

  public ExportRequest {
    inputs = List.copyOf(inputs);
    if (inputs.isEmpty()) {
      throw new UserException("an export needs at least one result file.");
    }
    if (outputFile != null && Files.isDirectory(outputFile)) {
      throw new UserException(
          "cannot write " + outputFile + ": --output must name a file, not a directory.");
    }
    for (int i = 0; i < inputs.size(); i++) {
      InputSource input = inputs.get(i);
      rejectInputAsOutput(input.path(), outputFile);
      for (InputSource otherInput : inputs.subList(0, i)) {
        if (otherInput.name().equals(input.name()) || isSameFile(otherInput.path(), input.path())) {
          throw new UserException(
              input.name() + " is specified twice, so its samples would be exported twice.");
        }
      }
    }
  }

  /** Throws {@link UserException} if both paths resolve to the same file, following links. */
  public static void rejectInputAsOutput(@Nullable Path inputFile, @Nullable Path outputFile) {
    if (isSameFile(inputFile, outputFile)) {
      throw new UserException(
          "cannot write " + outputFile + ": it is the input " + inputFile + ". Change --output.");
    }
  }

  private static boolean isSameFile(@Nullable Path firstPath, @Nullable Path secondPath) {
    try {
      return firstPath != null
          && secondPath != null
          && Files.isRegularFile(firstPath)
          && Files.isRegularFile(secondPath)
          && Files.isSameFile(firstPath, secondPath);
    } catch (IOException e) {
      throw new UserException("cannot read " + firstPath, e);
    }
  }
}
