package jtlanalyze.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchmarkRequestTest {
  @Test
  void rejectsEmptyPathsAndNegativeTimeout() {
    assertThatIllegalArgumentException().isThrownBy(() -> createRequest(List.of(), 0));
    assertThatIllegalArgumentException().isThrownBy(() -> createRequest(List.of("A.java"), -1));
  }

  @Test
  void copiesPaths() {
    List<String> paths = new ArrayList<>(List.of("A.java"));
    BenchmarkRequest request = createRequest(paths, 0);
    paths.clear();
    assertThat(request.paths()).containsExactly("A.java");
  }

  private static BenchmarkRequest createRequest(List<String> paths, long timeoutMs) {
    return new BenchmarkRequest(paths, List.of(), List.of(), List.of(), timeoutMs, null);
  }
}
