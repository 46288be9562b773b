package jtlanalyze.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.filter.ColumnCondition;
import jtlanalyze.model.OriginColumn;
import jtlanalyze.model.ProjectedValues;
import jtlanalyze.model.SampleOrigin;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates {@link ColumnCondition}s as rows arrive, so that the values need not be stored. A
 * sample variable takes precedence over an {@link OriginColumn} with the same name.
 */
final class ConditionMatcher {
  private static final int MAX_CACHED_VALUE_COUNT = 1024;

  private static final class CachedCondition {
    final ColumnCondition condition;
    final Map<String, Boolean> resultsByValue = new HashMap<>();

    /** Null if the condition applies to the projected values of a row. */
    @Nullable OriginColumn originColumn;

    CachedCondition(ColumnCondition condition) {
      this.condition = condition;
      originColumn = OriginColumn.findByName(condition.columnName());
    }

    boolean matchesValue(String value) {
      if (resultsByValue.size() < MAX_CACHED_VALUE_COUNT) {
        return resultsByValue.computeIfAbsent(value, condition::matchesValue);
      }
      // The column is probably unbounded, so a lookup would rarely succeed.
      return condition.matchesValue(value);
    }
  }

  private final List<CachedCondition> conditions;

  ConditionMatcher(List<ColumnCondition> conditions) {
    this.conditions = conditions.stream().map(CachedCondition::new).toList();
  }

  /** Applies the conditions to the sample variables that a file has, by their names. */
  void bindColumns(List<String> projectedColumnNames) {
    for (CachedCondition cached : conditions) {
      String name = cached.condition.columnName();
      cached.originColumn =
          projectedColumnNames.contains(name) ? null : OriginColumn.findByName(name);
    }
  }

  boolean matchesValues(ProjectedValues values) {
    for (int i = 0; i < conditions.size(); i++) {
      CachedCondition cached = conditions.get(i);
      if (cached.originColumn == null
          && !cached.matchesValue(values.getValue(cached.condition.columnName()))) {
        return false;
      }
    }
    return true;
  }

  boolean matchesOrigin(SampleOrigin origin) {
    return conditions.stream()
        .allMatch(
            cached ->
                cached.originColumn == null
                    || cached.matchesValue(cached.originColumn.getValue(origin)));
  }
}
