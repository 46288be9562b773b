package jtlanalyze.comparison;

import java.util.List;
import jtlanalyze.diagnostic.Diagnostic;
import jtlanalyze.filter.FilterTerm;

/** A difference between two runs that limits or prevents their comparison. */
public sealed interface ComparisonDiagnostic extends Diagnostic {
  /** No label occurs in both runs. */
  record NoCommonLabels() implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return "the two runs have no label in common. If labels contain IDs, merge them with --group.";
    }
  }

  /** {@code runName} consists of statistical batches. */
  record NoPercentiles(String runName) implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return runName
          + " has only the means of statistical batches, and no percentiles to compare. Run JMeter with another mode, such as StrippedBatch.";
    }
  }

  /** {@code issue} prevents a verdict, because its reason is not allowed. */
  record NotAllowed(EvidenceIssue issue) implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return issue.formatMessage()
          + " To accept this, specify --allow "
          + issue.getReason().getKey()
          + ".";
    }
  }

  /** The loads differ in a way that does not prevent a verdict. */
  record DifferentLoads(List<LoadDifference> differences) implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return "The runs had different loads ("
          + LoadDifference.formatDifferences(differences)
          + "), so a change may come from the test and not from the system.";
    }
  }

  /** The net totals contain different labels. */
  record DifferentRequestMix() implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return "Labels were added or removed, so the times of the net total are not evaluated.";
    }
  }

  /** The run {@code runName} has no success column. */
  record UnknownOutcomes(String runName) implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return runName + " has no success column, so error rates are not compared.";
    }
  }

  /** The --run option is set, but {@code summaryName} has no samples to filter. */
  record RunFilterIgnored(String summaryName) implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return "--run does not apply to " + summaryName + ", which is used unfiltered.";
    }
  }

  /** A filter removed a request label from {@code summaryName}, which invalidates its net total. */
  record NetTotalUnavailable(String summaryName) implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return "The net total is not compared: that of "
          + summaryName
          + " includes labels that are filtered out. Create that summary with the same filters to compare it.";
    }
  }

  /** Only {@code runName} was filtered by {@code terms}. */
  record DifferentFilters(String runName, List<FilterTerm> terms, String otherRunName)
      implements ComparisonDiagnostic {
    @Override
    public String formatMessage() {
      return runName
          + " was created with "
          + FilterTerm.formatTerms(terms)
          + ", and "
          + otherRunName
          + " was not.";
    }
  }
}
