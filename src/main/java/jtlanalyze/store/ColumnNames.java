package jtlanalyze.store;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.model.SampleField;
import jtlanalyze.text.SecretMasker;
import jtlanalyze.text.TextSanitizer;

/** Resolves the column names in options against the columns of a file. */
public final class ColumnNames {
  private static final int MAX_LISTED_COLUMN_COUNT = 100;

  private ColumnNames() {}

  /** Throws {@link UserException} if one of {@code requestedNames} is not a column of a file. */
  public static void validateNames(
      List<String> requestedNames, String fileName, Collection<String> fileColumnNames) {
    for (String name : requestedNames) {
      SampleField field = SampleField.findByName(name);
      if (!fileColumnNames.contains(name)
          && (field == null || !fileColumnNames.contains(field.toString()))
          && OriginColumn.findByName(name) == null) {
        throw new UserException(
            fileName
                + " has no column "
                + TextSanitizer.quoteValue(name)
                + ". Its columns are "
                + Stream.concat(
                        fileColumnNames.stream()
                            .filter(column -> !column.equals("-"))
                            .limit(MAX_LISTED_COLUMN_COUNT),
                        Stream.of(OriginColumn.values()).map(OriginColumn::toString))
                    .distinct()
                    .map(column -> TextSanitizer.sanitizeLine(SecretMasker.maskName(column)))
                    .collect(joining(", "))
                + ".");
      }
    }
  }

  /** Returns the columns that a reader must project to supply {@code requestedNames}. */
  public static List<String> listProjectedNames(List<String> requestedNames) {
    // The XML reader decodes URLs only if they are requested under their standard name.
    return requestedNames.stream()
        .flatMap(
            name ->
                SampleField.findByName(name) == SampleField.URL
                    ? Stream.of(name, SampleField.URL.toString())
                    : Stream.of(name))
        .distinct()
        .toList();
  }
}
