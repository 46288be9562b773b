package jtlanalyze.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import jtlanalyze.analysis.Analysis;
import jtlanalyze.analysis.BlockStatistics;
import jtlanalyze.metric.LabelStatistics;
import org.junit.jupiter.api.Test;

/** Uses enough labels that their accumulators are partitioned across threads. */
class HighLabelCardinalityTest {
  private static final int LABEL_COUNT = 9000;

  @Test
  void countsEachSampleOnceInRowBlocksAndNetTotal() {
    SimulatedRun run = new SimulatedRun(new SplittableRandom(1));
    for (int labelIndex = 0; labelIndex < LABEL_COUNT; labelIndex++) {
      run.addSamples(
          "page " + labelIndex, getSampleCount(labelIndex), 100, SimulatedRun.Effect.NONE);
    }

    Analysis analysis = run.analyzeSamples();

    assertThat(analysis.labelTable().rows()).hasSize(LABEL_COUNT);
    for (int i = 0; i < LABEL_COUNT; i++) {
      LabelStatistics row = analysis.labelTable().rows().get(i);
      int expectedSampleCount =
          getSampleCount(Integer.parseInt(row.name().substring("page ".length())));
      assertThat(row.statistics().getSampleCount()).isEqualTo(expectedSampleCount);
      assertThat(countBlockSamples(analysis.timeBlocks().labelBlocks().get(i)))
          .isEqualTo(expectedSampleCount);
    }
    assertThat(countBlockSamples(analysis.timeBlocks().netTotalBlocks()))
        .isEqualTo(LABEL_COUNT * 7);
  }

  private static int getSampleCount(int labelIndex) {
    return 5 + labelIndex % 5;
  }

  private static int countBlockSamples(BlockStatistics blocks) {
    return (int) Arrays.stream(blocks.getSampleCounts()).sum();
  }
}
