package jtlanalyze.gate;

import static java.util.stream.Collectors.joining;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.metric.Phase;
import jtlanalyze.model.LabelKey;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/** A reason why a gate cannot be evaluated. */
public sealed interface GateIssue extends Diagnostic {
  /**
   * No label or server metric is in the scope of {@code rule}. {@code nearestLabel} is null if none
   * is similar.
   */
  record EmptyScope(
      String rule,
      boolean isRegex,
      @Nullable String nearestLabel,
      List<String> exampleLabels,
      boolean isServerMetric)
      implements GateIssue {
    @Override
    public String formatMessage() {
      String noun = isServerMetric ? "server metric" : "label";
      return "no "
          + noun
          + " matches the rule '"
          + rule
          + "'."
          + (isRegex
              ? " A regular expression must match a whole " + (isServerMetric ? "name." : "label.")
              : "")
          + (nearestLabel == null
              ? exampleLabels.stream()
                  .map(TextSanitizer::quoteValue)
                  .collect(joining(", ", " The " + noun + "s include ", "."))
              : " The nearest is " + TextSanitizer.quoteValue(nearestLabel) + ".");
    }
  }

  /** {@code rule} is on a server metric, but none was read. */
  record NoServerMetrics(String rule) implements GateIssue {
    @Override
    public String formatMessage() {
      return "the rule '"
          + rule
          + "' cannot be evaluated: there are no server metrics, which analyze reads with --metrics. For a label, a time needs a unit, as in 500ms.";
    }
  }

  /** The readings of {@code metricName} cover less than {@code minFraction} of the test. */
  record IncompleteReadings(
      String rule, String metricName, double coveredFraction, double minFraction)
      implements GateIssue {
    @Override
    public String formatMessage() {
      return "the rule '"
          + rule
          + "' cannot be evaluated: the readings of "
          + TextSanitizer.quoteValue(metricName)
          + " cover "
          + (int) (100 * coveredFraction)
          + "% of the test, and "
          + Math.round(100 * minFraction)
          + "% is required. Select the covered time range with --from and --to.";
    }
  }

  /** The results have no durations of {@code phase}, or the command does not compute them. */
  record MissingPhase(String rule, Phase phase) implements GateIssue {
    @Override
    public String formatMessage() {
      return "the rule '"
          + rule
          + "' cannot be evaluated: it requires the "
          + phase.getColumnName()
          + " column in every input, and analyze or batch instead of watch.";
    }
  }

  /** The metric of {@code rule} has no value for {@code label}, which is null for the net total. */
  record UndefinedMetric(String rule, @Nullable LabelKey label, Cause cause) implements GateIssue {
    /** What the results lack. */
    public enum Cause {
      NO_SAMPLES,
      NO_SUCCESSES,
      NO_REQUESTS,
      NO_DURATION,
      NO_SUCCESS_COLUMN,
      NO_DISTRIBUTION,
      NO_LATENCY,
      NO_INTERVAL
    }

    @Override
    public String formatMessage() {
      String rowName = label == null ? "the net total" : TextSanitizer.quoteValue(label.name());
      return "the rule '"
          + rule
          + "' cannot be evaluated: "
          + switch (cause) {
            case NO_SAMPLES -> rowName + " has no samples.";
            case NO_SUCCESSES -> rowName + " has no successful samples.";
            case NO_REQUESTS ->
                "there are no requests, only transactions. Specify a label or * as its scope.";
            case NO_DURATION -> rowName + " has no timestamps that span any time.";
            case NO_SUCCESS_COLUMN -> "there is no success column.";
            case NO_DISTRIBUTION ->
                "the results are statistical batches, which record only counts and sums. Use mean, errors, count or throughput, or run JMeter without mode=Statistical.";
            case NO_LATENCY ->
                rowName + " has a Latency of 0 in every sample, so it was not measured.";
            case NO_INTERVAL -> "no interval had a value for it.";
          };
    }
  }

  /** {@code rule} is on the net total, which does not represent {@code transactionName}. */
  record UncoveredTransaction(String rule, String transactionName) implements GateIssue {
    @Override
    public String formatMessage() {
      return "the rule '"
          + rule
          + "' cannot be evaluated: the net total counts only requests, and the transaction "
          + TextSanitizer.quoteValue(transactionName)
          + " has failures or samples that no request accounts for. Specify a label or * as its scope, or save sub-results.";
    }
  }

  /** {@code sampleCount} failed samples are in no interval, so --for cannot evaluate them. */
  record UntimestampedFailures(long sampleCount) implements GateIssue {
    @Override
    public String formatMessage() {
      return "no usable timestamp on "
          + NumberFormatter.formatCount(sampleCount, "failed sample")
          + ": --for cannot assign such a sample to an interval. Omit --for to evaluate the whole test.";
    }
  }

  /** {@code rule} failed throughout a test that is shorter than the minimum violation period. */
  record TestTooShort(String rule) implements GateIssue {
    @Override
    public String formatMessage() {
      return "the rule '" + rule + "' failed throughout, but the test was shorter than --for.";
    }
  }

  /** A watched file contains several runs, among which watch cannot select. */
  record MultipleWatchedRuns(int runCount) implements GateIssue {
    @Override
    public String formatMessage() {
      return "the results contain "
          + NumberFormatter.formatCount(runCount, "run")
          + ". Write each run to its own file, or join them with a longer --run-gap.";
    }
  }
}
