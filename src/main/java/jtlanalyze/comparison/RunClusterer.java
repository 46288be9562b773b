package jtlanalyze.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jtlanalyze.baseline.RunSnapshot;
import jtlanalyze.model.LabelKey;

/** Clusters runs, added in chronological order, by test: runs that share over half their labels. */
public final class RunClusterer {
  /**
   * The sorted label hashes of each cluster's latest run. Hashes use less memory than names, and a
   * collision has a negligible effect on the overlap.
   */
  private final List<int[]> labelHashesByCluster = new ArrayList<>();

  /** Returns the 0-based cluster index of {@code run}, in order of first appearance. */
  public int assignCluster(RunSnapshot run) {
    int[] labelHashes =
        run.labels().keySet().stream().mapToInt(LabelKey::hashCode).sorted().toArray();
    int bestClusterIndex = labelHashesByCluster.size();
    double bestOverlap = 0.5;
    for (int clusterIndex = 0; clusterIndex < labelHashesByCluster.size(); clusterIndex++) {
      double overlap = computeOverlap(labelHashes, labelHashesByCluster.get(clusterIndex));
      if (overlap > bestOverlap) {
        bestClusterIndex = clusterIndex;
        bestOverlap = overlap;
      }
    }
    if (bestClusterIndex == labelHashesByCluster.size()) {
      labelHashesByCluster.add(labelHashes);
    } else {
      labelHashesByCluster.set(bestClusterIndex, labelHashes);
    }
    return bestClusterIndex;
  }

  private static double computeOverlap(int[] leftHashes, int[] rightHashes) {
    long commonCount =
        Arrays.stream(leftHashes)
            .filter(hash -> Arrays.binarySearch(rightHashes, hash) >= 0)
            .count();
    return (double) commonCount / Math.max(leftHashes.length, rightHashes.length);
  }
}
