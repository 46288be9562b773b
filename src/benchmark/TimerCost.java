import jtlanalyze.bench.Benchmark;
import jtlanalyze.bench.Case;
import jtlanalyze.bench.Measurement;
import jtlanalyze.bench.Timers;

/**
 * Measures the overhead of a timed section. Each call times 1,000 sections, so microseconds per
 * call equal nanoseconds per section.
 */
@Measurement(iterations = 2_000)
public class TimerCost implements Case {
  private final Timers timers = new Timers();

  @Benchmark
  public void timeThousandSections() {
    for (int i = 0; i < 1_000; i++) {
      timers.start("section");
      timers.end("section");
    }
  }
}
