package jtlanalyze.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import jtlanalyze.diagnostic.UserException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelSnapshotCodecTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "time 1 5|20; expected 3 sections, found 2",
        "time 1|20|1; expected 3 header fields, found 2",
        "time 1 5|20*2|1; expected 1 response times, found 2",
        "time 1 5|x|1; expected an integer, found \"x\"",
        "time 1 5|-20|1; expected a non-negative integer, found -20"
      })
  void namesLabelAndInvalidPart(String text, String expectedReason) {
    assertThatThrownBy(() -> LabelSnapshotCodec.decodeSnapshot("Pay", text))
        .hasMessage("invalid snapshot for label \"Pay\": " + expectedReason);
  }

  @Test
  void retainsCauseWhenSummaryIsMalformed() {
    byte[] summary = "{\"baseline\":{\"request\":{\"Pay\":\"x\"}}}".getBytes(UTF_8);
    assertThatThrownBy(
            () -> BaselineReader.readSnapshot("s.json", new ByteArrayInputStream(summary)))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll("s.json", "\"Pay\"")
        .hasCauseInstanceOf(IllegalArgumentException.class);
  }
}
