package jtlanalyze.quality;

import java.util.Comparator;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.InputSummary;
import jtlanalyze.model.ReadSummary;
import jtlanalyze.text.NumberFormatter;

/**
 * The limit on malformed rows: the greater of {@code maxRowCount} and {@code maxPercent} of all
 * rows.
 *
 * @param isExplicit whether the user set the limit, which permits evaluating the remaining rows
 */
public record MalformedRowLimit(long maxRowCount, double maxPercent, boolean isExplicit) {
  public static final MalformedRowLimit DEFAULT = new MalformedRowLimit(10, 1, false);

  /** Throws {@link UserException} if the input has no samples or too many malformed rows. */
  public void validateInput(InputSummary inputSummary) {
    long skippedRowCount = inputSummary.getSkippedRowCount();
    long totalRowCount = inputSummary.getRowCount() + skippedRowCount;
    String malformedRowMessage =
        inputSummary.files().stream()
            .filter(file -> file.skippedRowCount() > 0)
            .max(Comparator.comparingLong(ReadSummary::skippedRowCount))
            .map(
                file ->
                    new ReadSummary.SkippedRows(
                            file.fileName(),
                            file.skippedRowCount(),
                            file.malformedRows().subList(0, 1))
                        .formatMessage())
            .orElse("");
    if (inputSummary.getRowCount() == 0) {
      throw new UserException(
          skippedRowCount > 0
              ? "no samples could be read. " + malformedRowMessage
              : String.join(", ", inputSummary.getFileNames()) + " has no samples.");
    }
    if (!allowsRows(skippedRowCount, totalRowCount)
        || (!isExplicit && skippedRowCount * 2 >= totalRowCount)) {
      throw new UserException(
          malformedRowMessage
              + "\nIn total, that is "
              + NumberFormatter.formatPercent(
                  100.0 * (double) skippedRowCount / (double) totalRowCount)
              + " of the rows. To analyze the rest, specify --max-skipped "
              + skippedRowCount
              + ".");
    }
  }

  boolean allowsRows(long lostRowCount, long totalRowCount) {
    return (double) lostRowCount
        <= Math.max((double) maxRowCount, maxPercent * (double) totalRowCount / 100);
  }
}
