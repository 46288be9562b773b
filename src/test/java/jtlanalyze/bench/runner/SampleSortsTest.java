package jtlanalyze.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleSortsTest {
  @Test
  void sortsWithoutModifyingInput(@TempDir Path classDirectory) throws Exception {
    ClassPath classPath = ClassPath.of(List.of(classDirectory), List.of());
    SourceCompiler.compileSources(
        List.of(Path.of("samples/benchmarks/Sorting.java")), classPath, classDirectory);
    SplittableRandom random = new SplittableRandom(1);
    List<int[]> inputs = new ArrayList<>();
    for (int size = 0; size < 100; size++) {
      inputs.add(random.ints(size).toArray());
      inputs.add(random.ints(size, 0, 3).toArray());
    }
    inputs.add(IntStream.range(0, 20_000).toArray());
    inputs.add(IntStream.range(0, 20_000).map(i -> -i).toArray());

    try (var loader = classPath.createClassLoader()) {
      Class<?> sortingClass = loader.loadClass("benchmarks.Sorting");
      for (String methodName : List.of("mergeSort", "quickSort", "arraysSort")) {
        Method sortMethod = sortingClass.getMethod(methodName);
        for (int[] input : inputs) {
          int[] inputCopy = input.clone();
          Object sortedOutput =
              sortMethod.invoke(sortingClass.getConstructor(int[].class).newInstance(inputCopy));
          assertThat(sortedOutput)
              .as(methodName)
              .isEqualTo(Arrays.stream(input).sorted().toArray());
          assertThat(inputCopy).isEqualTo(input);
        }
      }
    }
  }
}
