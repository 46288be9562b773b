package jtlanalyze.gate;

import java.util.Arrays;

/** The operator that compares a metric's value with a gate's threshold. */
enum RelationalOperator {
  LESS_OR_EQUAL("<="),
  GREATER_OR_EQUAL(">="),
  LESS_THAN("<"),
  GREATER_THAN(">"),
  EQUAL("==");

  private final String symbol;

  RelationalOperator(String symbol) {
    this.symbol = symbol;
  }

  static RelationalOperator of(String symbol) {
    return Arrays.stream(values())
        .filter(operator -> operator.symbol.equals(symbol))
        .findFirst()
        .orElse(EQUAL);
  }

  boolean isSatisfied(double actualValue, double threshold) {
    return switch (this) {
      case LESS_OR_EQUAL -> actualValue <= threshold;
      case GREATER_OR_EQUAL -> actualValue >= threshold;
      case LESS_THAN -> actualValue < threshold;
      case GREATER_THAN -> actualValue > threshold;
      case EQUAL -> actualValue == threshold;
    };
  }
}
