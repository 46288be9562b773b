package benchmarks;

import jtlanalyze.bench.Benchmark;
import jtlanalyze.bench.Case;
import jtlanalyze.bench.Measurement;

/** Concatenates 1,000 integers into one string. */
@Measurement(iterations = 500, group = 5)
public class Concatenation implements Case {
  /** Not final, so that the compiler cannot constant-fold it. */
  private int partCount = 1_000;

  @Benchmark
  public String concatenateWithPlus() {
    String text = "";
    for (int i = 0; i < partCount; i++) {
      text += i;
    }
    return text;
  }

  @Benchmark
  @Measurement(iterations = 5_000)
  public String appendToStringBuilder() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < partCount; i++) {
      text.append(i);
    }
    return text.toString();
  }
}
