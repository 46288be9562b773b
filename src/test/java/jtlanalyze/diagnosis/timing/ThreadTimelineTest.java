package jtlanalyze.diagnosis.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import jtlanalyze.diagnosis.timing.ThreadTimeline.Span;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadTimelineTest {
  /** Each span is "NAME START END"; a capital letter is a transaction. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          transaction after its children  | a 0 10, b 10 30, T 0 30                   | T>a T>b
          transaction before its children | T 0 30, a 0 10, b 10 30                   | T>a T>b
          sorted by start time            | a 0 10, T 0 30, b 10 30                   | T>a T>b
          requests outside                | x 0 5, a 5 10, T 5 10, y 10 12            | T>a
          consecutive transactions        | T 0 10, a 0 10, U 10 20, b 10 20          | T>a U>b
          nested, children first          | a 0 10, T 0 10, b 10 20, U 0 20           | T>a U>T U>b
          nested, parents first           | U 0 20, T 0 10, a 0 10, b 10 20           | T>a U>T U>b
          equal spans, children first     | a 0 10, T 0 10, U 0 10                    | T>a U>T
          equal spans, parents first      | U 0 10, T 0 10, a 0 10                    | T>a U>T
          """)
  void linksEachSampleToItsInnermostTransaction(
      String scenario, String spans, String expectedLinks) {
    ThreadTimeline timeline = new ThreadTimeline();
    List<String> links = new ArrayList<>();

    for (String span : spans.split(", ", -1)) {
      String[] fields = span.split(" ", -1);
      char name = fields[0].charAt(0);
      timeline.addSpan(
          new Span(
              name,
              Long.parseLong(fields[1]),
              Long.parseLong(fields[2]),
              0,
              false,
              Character.isUpperCase(name)),
          (parent, child) -> links.add((char) parent.labelIndex + ">" + (char) child.labelIndex),
          transaction -> {});
    }

    assertThat(links).containsExactlyInAnyOrder(expectedLinks.split(" ", -1));
  }

  @Test
  void closesTransactionWhenLaterSampleIsOutsideIt() {
    ThreadTimeline timeline = new ThreadTimeline();
    List<Span> closedSpans = new ArrayList<>();
    Span transaction = new Span(0, 0, 10, 10, false, true);

    timeline.addSpan(transaction, (parent, child) -> {}, closedSpans::add);
    timeline.addSpan(new Span(1, 0, 5, 5, false, false), (parent, child) -> {}, closedSpans::add);
    assertThat(closedSpans).isEmpty();
    timeline.addSpan(new Span(1, 20, 25, 5, false, false), (parent, child) -> {}, closedSpans::add);

    assertThat(closedSpans).containsExactly(transaction);
  }
}
