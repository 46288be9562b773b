package jtlanalyze.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.model.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTermTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--from 10s | --from 10000ms",
        "--from 90s | --from +1m30s",
        "--to -1m | --to -60s",
        "--from 2024-10-30 14:00 | --from 2024/10/30T14:00:00",
        "--to 1730296800000 | --to 2024-10-30T15:00+01:00",
        "--from 6:16 | --from 06:16:00"
      })
  void equatesTimeBoundsByValue(String text, String equivalentText) {
    assertThat(FilterTerm.parse(text))
        .isEqualTo(FilterTerm.parse(equivalentText))
        .hasSameHashCodeAs(FilterTerm.parse(equivalentText))
        .hasToString(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--from 10s | --to 10s",
        "--from 10s | --from -10s",
        "--from 10s | --from 00:00:10",
        "--include a | --exclude a"
      })
  void distinguishesDifferentTerms(String text, String otherText) {
    assertThat(FilterTerm.parse(text)).isNotEqualTo(FilterTerm.parse(otherText));
  }

  @Test
  void masksSecretsInPatterns() {
    LabelFilter filter =
        new LabelFilter(
            List.of(), List.of(), List.of(Pattern.compile("/in\\?token=abc")), List.of());

    assertThat(FilterTerm.formatTerms(filter.listTerms())).isEqualTo("--exclude /in\\?token=***");
  }

  @ParameterizedTest
  @CsvSource({
    "23:55, 2024-10-30T22:55:00Z",
    "00:05:30, 2024-10-30T23:05:30Z",
    "23:00, 2024-10-30T22:00:00Z",
    "01:00, 2024-10-31T00:00:00Z"
  })
  void resolvesTimeOfDayToTheDayNearestTheTest(String text, Instant expected) {
    long startMs = Instant.parse("2024-10-30T22:50:00Z").toEpochMilli();

    assertThat(
            TimeBound.parse(text)
                .resolveEpochMs(
                    new TimeRange(startMs, startMs + 1_200_000), ZoneId.of("Europe/Berlin")))
        .isEqualTo(expected.toEpochMilli());
  }

  @Test
  void rejectsTimeOfDayThatOccursTwice() {
    assertThatThrownBy(
            () ->
                TimeBound.parse("12:00")
                    .resolveEpochMs(new TimeRange(0, 2 * 86_400_000L), ZoneOffset.UTC))
        .isInstanceOf(UserException.class);
  }
}
