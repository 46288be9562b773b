package jtlanalyze.diagnosis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jtlanalyze.analysis.Dimension;
import jtlanalyze.analysis.GroupByAggregator;
import jtlanalyze.metric.Breakdown;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.store.FilteredSamples;
import jtlanalyze.store.ProjectedColumn;
import jtlanalyze.text.SecretMasker;

/** Groups the net total by the masked values of columns. */
record ColumnBreakdownBuilder(GroupByAggregator aggregator) {
  /** Returns a breakdown per column, and one by generator if there are several. */
  Map<String, Breakdown<String>> buildBreakdowns(List<String> columnNames) {
    Map<String, Breakdown<String>> breakdowns = new LinkedHashMap<>();
    columnNames.forEach(name -> breakdowns.put(name, groupNetTotal(createDimension(name))));
    Dimension<String> generators = createDimension(OriginColumn.GENERATOR.toString());
    if (!breakdowns.containsKey(OriginColumn.GENERATOR.toString())
        && generators.keys().size() > 1) {
      Breakdown<String> breakdown = groupNetTotal(generators);
      if (breakdown.size() > 1) {
        breakdowns.put(OriginColumn.GENERATOR.toString(), breakdown);
      }
    }
    return breakdowns;
  }

  private Breakdown<String> groupNetTotal(Dimension<String> dimension) {
    return aggregator
        .groupBy(dimension.restrictTo(aggregator.samples().countInNetTotal()))
        .removeEmptyGroups();
  }

  private Dimension<String> createDimension(String columnName) {
    FilteredSamples samples = aggregator.samples();
    ProjectedColumn column = samples.findProjectedColumn(columnName);
    OriginColumn originColumn = OriginColumn.findByName(columnName);
    if (column == null) {
      return Dimension.ofOrigins(
          samples, origin -> originColumn == null ? "" : originColumn.getValue(origin));
    }
    List<String> values = column.getValues();
    // The values of a secret column are numbered, so that they remain separate groups.
    return Dimension.ofNames(
        IntStream.range(0, values.size())
            .mapToObj(
                id ->
                    id > 0 && SecretMasker.isSecretName(columnName)
                        ? "*** (" + id + ")"
                        : SecretMasker.maskSecrets(values.get(id)))
            .toList(),
        column);
  }
}
