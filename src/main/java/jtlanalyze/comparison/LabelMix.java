package jtlanalyze.comparison;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.LabelKind;

/**
 * The sample counts of a run's labels. Distinguishes missing labels from those whose IDs changed.
 */
public final class LabelMix {
  /** The fraction of requests that is sufficient to change TP99. */
  private static final double MIN_MISSING_FRACTION = 0.01;

  /** A label is depleted if its fraction of the requests decreases by more than this factor. */
  private static final double DEPLETION_FACTOR = 10;

  /** With fewer expected samples, depletion can result from random variation. */
  private static final double MIN_EXPECTED_SAMPLE_COUNT = 30;

  /** A UUID, a number, or a token of six or more characters that has a digit. */
  private static final Pattern ID_PATTERN =
      Pattern.compile(
          "(?<!\\p{Alnum})(?:\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
              + "|\\d++|(?=\\p{Alpha}*+\\d)\\p{Alnum}{6,}+)(?!\\p{Alnum})");

  private final Map<LabelKey, Long> sampleCounts;
  private final LabelKind netTotalKind;
  private final double requestCount;

  LabelMix(Map<LabelKey, Long> sampleCounts) {
    this.sampleCounts = sampleCounts;
    netTotalKind = RunSnapshot.findNetTotalKind(sampleCounts.keySet());
    requestCount = Math.max(1, sumCounts(sampleCounts.keySet(), netTotalKind));
  }

  public static LabelMix of(RunSnapshot run) {
    Map<LabelKey, Long> sampleCounts = new LinkedHashMap<>();
    run.labels().forEach((label, snapshot) -> sampleCounts.put(label, snapshot.getSampleCount()));
    return new LabelMix(sampleCounts);
  }

  /** Returns an issue if the requests or transactions that {@code other} lacks total 1% or more. */
  public Optional<EvidenceIssue> findRemovedLabels(LabelMix other) {
    List<LabelKey> missingLabels = findMissingLabels(other);
    // A transaction contains requests, so the two fractions are not added.
    double missingFraction =
        Math.max(
                sumCounts(missingLabels, LabelKind.REQUEST),
                sumCounts(missingLabels, LabelKind.TRANSACTION))
            / requestCount;
    return missingFraction < MIN_MISSING_FRACTION
        ? Optional.empty()
        : Optional.of(
            new EvidenceIssue.RemovedLabels(
                missingLabels.stream()
                    .sorted(Comparator.comparingLong(label -> -getSampleCount(label)))
                    .map(LabelKey::name)
                    .toList(),
                100 * Math.min(1, missingFraction)));
  }

  /** Returns an issue if labels with 1% or more of the requests are depleted in {@code other}. */
  Optional<EvidenceIssue> findDepletedLabels(LabelMix other) {
    List<LabelKey> rareLabels =
        sampleCounts.keySet().stream()
            .filter(label -> label.kind() != LabelKind.SUB_RESULT && !isRare(label))
            .filter(label -> other.getSampleCount(label) > 0 && other.isRare(label))
            .filter(label -> getSampleCount(label) / requestCount >= MIN_MISSING_FRACTION)
            .filter(
                label ->
                    getSampleCount(label) / requestCount * other.requestCount
                        >= MIN_EXPECTED_SAMPLE_COUNT)
            .toList();
    if (rareLabels.isEmpty()) {
      return Optional.empty();
    }
    Map<LabelKey, Double> fractions = computeFractionsByTemplate();
    Map<LabelKey, Double> otherFractions = other.computeFractionsByTemplate();
    List<String> labelNames =
        rareLabels.stream()
            .filter(
                label ->
                    DEPLETION_FACTOR * otherFractions.getOrDefault(toTemplate(label), 0.0)
                        < fractions.getOrDefault(toTemplate(label), 0.0))
            .map(LabelKey::name)
            .toList();
    return labelNames.isEmpty()
        ? Optional.empty()
        : Optional.of(new EvidenceIssue.UntestedLabels(EvidenceIssue.Symptom.DEPLETED, labelNames));
  }

  /** Whether the net totals contain different labels, so that their times are not comparable. */
  public boolean differsFrom(LabelMix other) {
    return hasMissingRequests(other) || other.hasMissingRequests(this);
  }

  /**
   * Returns the requests and transactions that {@code other} lacks, unless only their IDs changed.
   */
  public List<LabelKey> findMissingLabels(LabelMix other) {
    List<LabelKey> unmatchedLabels = listUnmatchedLabels(other);
    if (unmatchedLabels.isEmpty()) {
      return unmatchedLabels;
    }
    List<LabelKey> newLabels = other.listUnmatchedLabels(this);
    Set<LabelKey> newTemplates =
        newLabels.stream().map(LabelMix::toTemplate).collect(Collectors.toSet());
    Map<LabelKey, Double> fractions = computeFractionsByTemplate();
    Map<LabelKey, Double> otherFractions = other.computeFractionsByTemplate();
    // IDs that the pattern does not match, such as user names, appear as many rare labels.
    boolean areRareLabelsReplaced =
        newLabels.stream().filter(other::isRare).count() >= SignificanceTestResults.MIN_SAMPLE_COUNT
            && 2 * other.computeRareFraction(newLabels) >= computeRareFraction(unmatchedLabels);
    Predicate<LabelKey> isReplaced =
        label -> {
          LabelKey template = toTemplate(label);
          boolean isTemplateRetained =
              2 * otherFractions.getOrDefault(template, 0.0)
                  >= fractions.getOrDefault(template, 0.0);
          return isRare(label)
              ? isTemplateRetained || areRareLabelsReplaced
              : isTemplateRetained && newTemplates.contains(template);
        };
    return unmatchedLabels.stream().filter(isReplaced.negate()).toList();
  }

  private boolean hasMissingRequests(LabelMix other) {
    return sumCounts(findMissingLabels(other), netTotalKind) >= MIN_MISSING_FRACTION * requestCount;
  }

  private List<LabelKey> listUnmatchedLabels(LabelMix other) {
    return sampleCounts.keySet().stream()
        .filter(
            label -> label.kind() != LabelKind.SUB_RESULT && !other.sampleCounts.containsKey(label))
        .toList();
  }

  private Map<LabelKey, Double> computeFractionsByTemplate() {
    Map<LabelKey, Double> fractions = new HashMap<>();
    sampleCounts.forEach(
        (label, count) -> fractions.merge(toTemplate(label), count / requestCount, Double::sum));
    return fractions;
  }

  private double computeRareFraction(List<LabelKey> labels) {
    return labels.stream().filter(this::isRare).mapToDouble(this::getSampleCount).sum()
        / requestCount;
  }

  private double sumCounts(Collection<LabelKey> labels, LabelKind kind) {
    return labels.stream()
        .filter(label -> label.kind() == kind)
        .mapToDouble(this::getSampleCount)
        .sum();
  }

  private boolean isRare(LabelKey label) {
    return getSampleCount(label) < SignificanceTestResults.MIN_SAMPLE_COUNT;
  }

  private long getSampleCount(LabelKey label) {
    return sampleCounts.getOrDefault(label, 0L);
  }

  private static LabelKey toTemplate(LabelKey label) {
    return new LabelKey(ID_PATTERN.matcher(label.name()).replaceAll("{id}"), label.kind());
  }
}
