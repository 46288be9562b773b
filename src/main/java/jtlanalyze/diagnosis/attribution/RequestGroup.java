package jtlanalyze.diagnosis.attribution;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The requests that have some of the values of a {@link Factor}.
 *
 * @param columnName as for {@code --by}
 * @param valueNames unmasked; empty for a variable, whose values must not reach a report
 * @param valueCount the number of values in the group, out of {@code totalValueCount}
 * @param percentOfRequests the group's percentage of the compared requests
 * @param isEstimate whether the values were measured on only a part of the requests
 */
public record RequestGroup(
    Factor.Kind kind,
    String columnName,
    List<String> valueNames,
    int valueCount,
    int totalValueCount,
    double percentOfRequests,
    boolean isEstimate) {

  static RequestGroup of(MatchedComparison comparison, boolean isEstimate) {
    RequestTable.Column column = comparison.getColumn();
    int[] rowCounts = new int[column.getValueCount()];
    for (int row = 0; row < column.valueIds().length; row++) {
      rowCounts[column.valueIds()[row]] += comparison.isIncluded(row) ? 1 : 0;
    }
    int[] groupIds =
        IntStream.range(0, rowCounts.length).filter(comparison::isGroupValue).toArray();
    Factor factor = column.factor();
    return new RequestGroup(
        factor.kind(),
        factor.name(),
        factor.kind() == Factor.Kind.VARIABLE
            ? List.of()
            : IntStream.of(groupIds).mapToObj(factor.values()::get).toList(),
        groupIds.length,
        (int) IntStream.of(rowCounts).filter(rowCount -> rowCount > 0).count(),
        100.0
            * IntStream.of(groupIds).map(id -> rowCounts[id]).sum()
            / IntStream.of(rowCounts).sum(),
        isEstimate);
  }
}
