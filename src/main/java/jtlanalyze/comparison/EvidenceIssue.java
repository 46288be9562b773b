package jtlanalyze.comparison;

import static java.util.stream.Collectors.joining;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.text.NumberFormatter;
import jtlanalyze.text.TextSanitizer;

/** A reason why the absence of a regression is insufficient for a run to pass. */
public sealed interface EvidenceIssue extends Diagnostic {
  int MAX_LISTED_LABELS = 5;

  NoVerdictReason getReason();

  /** Labels with {@code requestPercent} of the earlier run's requests are missing. */
  record RemovedLabels(List<String> labelNames, double requestPercent) implements EvidenceIssue {
    @Override
    public NoVerdictReason getReason() {
      return NoVerdictReason.REMOVED;
    }

    @Override
    public String formatMessage() {
      return "Labels that had "
          + NumberFormatter.formatPercent(requestPercent)
          + " of the requests are missing: "
          + formatLabelNames(labelNames)
          + ".";
    }
  }

  /** The loads differ, and changed response times do not explain it. */
  record LoadMismatch(List<LoadDifference> differences) implements EvidenceIssue {
    @Override
    public NoVerdictReason getReason() {
      return NoVerdictReason.LOAD_MISMATCH;
    }

    @Override
    public String formatMessage() {
      return "The load changed ("
          + LoadDifference.formatDifferences(differences)
          + "), and the response times do not explain it.";
    }
  }

  /** A symptom of a regression in a label that has too few samples for a significance test. */
  enum Symptom {
    /** An error rate above 50%. */
    FAILING(
        NoVerdictReason.INCONCLUSIVE,
        "mostly failed, and are new or have too few samples to be tested"),
    DEPLETED(
        NoVerdictReason.REMOVED, "lost over 90% of their samples, and too few remain to be tested"),
    SLOW(
        NoVerdictReason.INCONCLUSIVE,
        "are several times slower, and have too few samples to be tested");

    private final NoVerdictReason reason;
    private final String description;

    Symptom(NoVerdictReason reason, String description) {
      this.reason = reason;
      this.description = description;
    }
  }

  /** Labels that have {@code symptom}. */
  record UntestedLabels(Symptom symptom, List<String> labelNames) implements EvidenceIssue {
    @Override
    public NoVerdictReason getReason() {
      return symptom.reason;
    }

    @Override
    public String formatMessage() {
      return "These labels " + symptom.description + ": " + formatLabelNames(labelNames) + ".";
    }
  }

  /** {@code runName} has no success column, unlike the run with which it is compared. */
  record MissingOutcomes(String runName) implements EvidenceIssue {
    @Override
    public NoVerdictReason getReason() {
      return NoVerdictReason.INCONCLUSIVE;
    }

    @Override
    public String formatMessage() {
      return runName
          + " has no success column, unlike the earlier run, so its failures are unknown.";
    }
  }

  /** Neither the net total nor the labels with most of the requests have a conclusive outcome. */
  record InconclusiveMajority() implements EvidenceIssue {
    @Override
    public NoVerdictReason getReason() {
      return NoVerdictReason.INCONCLUSIVE;
    }

    @Override
    public String formatMessage() {
      return "Most requests have too little data, too much noise, or no counterpart.";
    }
  }

  /** A trend has {@code runCount} usable runs, and needs {@code minRunCount}. */
  record TooFewRuns(int runCount, int minRunCount, boolean isSinceReference)
      implements EvidenceIssue {
    @Override
    public NoVerdictReason getReason() {
      return NoVerdictReason.INCONCLUSIVE;
    }

    @Override
    public String formatMessage() {
      return "A trend needs at least "
          + minRunCount
          + " runs"
          + (isSinceReference ? " from --since on" : " to estimate the noise between them")
          + ", and has "
          + runCount
          + ".";
    }
  }

  private static String formatLabelNames(List<String> labelNames) {
    int omittedCount = labelNames.size() - MAX_LISTED_LABELS;
    return labelNames.stream()
            .limit(MAX_LISTED_LABELS)
            .map(TextSanitizer::quoteValue)
            .collect(joining(", "))
        + (omittedCount > 0 ? " and " + NumberFormatter.formatInteger(omittedCount) + " more" : "");
  }
}
