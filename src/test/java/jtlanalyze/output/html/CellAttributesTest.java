package jtlanalyze.output.html;

import static org.assertj.core.api.Assertions.assertThat;

import jtlanalyze.output.document.Cell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellAttributesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      3246    | 3,246    |
      12.34   | 12.3     |
      1718.2  | +1,718%  |
      NaN     | -        |
      3246    | 3,246 ms | 3246
      0.001   | <0.01%   | 0.001
      60      | 47 → 60  | 60
      2000000 | 2        | 2000000
      5       | -        | 5
      """)
  void emitsSortValueOnlyIfTextDoesNotParseToIt(double value, String text, String expected) {
    assertThat(CellAttributes.formatSortValue(Cell.ofNumber(value, text))).isEqualTo(expected);
  }

  @Test
  void derivesCssClassFromSeverityOnly() {
    Cell cell = Cell.ofText("FAILED");

    assertThat(CellAttributes.formatCssClasses(cell, false)).isEqualTo("text-cell");
    assertThat(CellAttributes.formatCssClasses(cell.withSeverity(Cell.Severity.ERROR), false))
        .isEqualTo("text-cell error-text");
  }
}
