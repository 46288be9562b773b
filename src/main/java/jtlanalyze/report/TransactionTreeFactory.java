package jtlanalyze.report;

import static jtlanalyze.output.document.Table.Heading.createNumericColumn;
import static jtlanalyze.output.document.Table.Heading.createTextColumn;
import static jtlanalyze.report.CellFactory.createLabelCell;
import static jtlanalyze.report.CellFactory.createValueCell;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.diagnosis.Diagnosis;
import jtlanalyze.diagnosis.timing.TransactionChild;
import jtlanalyze.metric.MetricUnit;
import jtlanalyze.model.LabelKey;
import jtlanalyze.output.document.Cell;
import jtlanalyze.output.document.Table;
import jtlanalyze.text.NumberFormatter;
import org.jspecify.annotations.Nullable;

/** Creates the table of transactions, with their children indented below them. */
record TransactionTreeFactory(Analysis analysis, Diagnosis diagnosis) {
  private static final int MAX_TREE_DEPTH = 4;

  /** A line of the transaction tree. {@code child} is null for a top-level transaction. */
  private record TreeNode(int depth, LabelKey label, @Nullable TransactionChild child) {}

  Table createTable(int maxRowCount) {
    Map<LabelKey, List<TransactionChild>> children = diagnosis.transactionChildren();
    Set<LabelKey> nestedLabels = new HashSet<>();
    children.forEach(
        (parent, childList) ->
            childList.stream()
                .map(TransactionChild::label)
                .filter(label -> !label.equals(parent))
                .forEach(nestedLabels::add));
    List<TreeNode> nodes = new ArrayList<>();
    children.keySet().stream()
        .filter(label -> !nestedLabels.contains(label))
        .forEach(label -> addSubtree(new TreeNode(0, label, null), nodes, new HashSet<>()));
    return Table.of(
        List.of(
            createTextColumn("Label"),
            createNumericColumn("Per transaction").withDropPriority(1),
            createNumericColumn("Share of time"),
            createNumericColumn("Failed")),
        nodes,
        maxRowCount,
        node -> {
          TransactionChild child = node.child;
          String indent = node.depth == 0 ? "" : "│ ".repeat(node.depth - 1) + "└ ";
          return List.of(
              createLabelCell(indent + node.label.name(), node.label.kind()),
              child == null
                  ? Cell.ofText("")
                  : Cell.ofNumber(
                      child.countPerTransaction(),
                      NumberFormatter.formatFixed(child.countPerTransaction(), 2)),
              child == null
                  ? Cell.ofText("")
                  : createValueCell(child.sharePercent(), MetricUnit.PERCENT),
              CellFactory.createCountCell(
                  child == null
                      ? analysis.labelTable().getStatistics(node.label).failureTimes().getCount()
                      : child.failureCount()));
        });
  }

  /** Expands each transaction once per tree, which bounds its size if labels recur. */
  private void addSubtree(TreeNode node, List<TreeNode> nodes, Set<LabelKey> expandedLabels) {
    nodes.add(node);
    if (node.depth < MAX_TREE_DEPTH && expandedLabels.add(node.label)) {
      diagnosis
          .transactionChildren()
          .getOrDefault(node.label, List.of())
          .forEach(
              child ->
                  addSubtree(
                      new TreeNode(node.depth + 1, child.label(), child), nodes, expandedLabels));
    }
  }
}
