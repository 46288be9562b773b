package benchmarks;

import java.util.Arrays;
import java.util.Random;
import jtlanalyze.bench.Benchmark;
import jtlanalyze.bench.Case;
import jtlanalyze.bench.Measurement;

/** Sorts 20,000 random integers. Each call sorts a copy, so every call has unsorted input. */
@Measurement(iterations = 100, group = 8)
public class Sorting implements Case {
  private final int[] numbers;

  public Sorting() {
    this(new Random(1).ints(20_000).toArray());
  }

  public Sorting(int[] numbers) {
    this.numbers = numbers;
  }

  @Benchmark
  public int[] arraysSort() {
    int[] copy = numbers.clone();
    Arrays.sort(copy);
    return copy;
  }

  @Benchmark
  public int[] mergeSort() {
    int[] copy = numbers.clone();
    sortByMerging(numbers.clone(), copy, 0, copy.length);
    return copy;
  }

  @Benchmark
  public int[] quickSort() {
    int[] copy = numbers.clone();
    sortByPartition(copy, 0, copy.length - 1);
    return copy;
  }

  /** Sorts {@code target[from, to)}. {@code buffer} must have the same values in that range. */
  private static void sortByMerging(int[] buffer, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    sortByMerging(target, buffer, from, middle);
    sortByMerging(target, buffer, middle, to);
    int left = from;
    int right = middle;
    for (int i = from; i < to; i++) {
      boolean shouldTakeLeft = right == to || (left < middle && buffer[left] <= buffer[right]);
      target[i] = shouldTakeLeft ? buffer[left++] : buffer[right++];
    }
  }

  private static void sortByPartition(int[] values, int low, int high) {
    if (low >= high) {
      return;
    }
    int pivot = values[(low + high) >>> 1];
    int left = low;
    int right = high;
    while (left <= right) {
      while (values[left] < pivot) {
        left++;
      }
      while (values[right] > pivot) {
        right--;
      }
      if (left <= right) {
        int temp = values[left];
        values[left++] = values[right];
        values[right--] = temp;
      }
    }
    sortByPartition(values, low, right);
    sortByPartition(values, left, high);
  }
}
