package jtlanalyze.bench.runner;

import java.io.Serializable;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jtlanalyze.bench.Measurement;
import jtlanalyze.bench.WarmUp;
import org.jspecify.annotations.Nullable;

/**
 * Identifies one benchmark method and contains its measurement settings.
 *
 * @param declaringClassName the type that declares the method: the case class or a supertype
 * @param warmUpCount the untimed calls before each group; null for a single time-based warm-up
 */
public record BenchmarkParameters(
    String caseClassName,
    String declaringClassName,
    String methodName,
    int iterationCount,
    int groupCount,
    @Nullable Integer warmUpCount)
    implements Serializable {
  private static final int DEFAULT_ITERATION_COUNT = 10;
  private static final int DEFAULT_GROUP_COUNT = 5;

  static BenchmarkParameters of(Class<?> type, Method method) {
    int iterationCount = DEFAULT_ITERATION_COUNT;
    int groupCount = DEFAULT_GROUP_COUNT;
    Integer warmUpCount = null;
    for (AnnotatedElement element : List.<AnnotatedElement>of(type, method)) {
      Measurement measurement = element.getAnnotation(Measurement.class);
      if (measurement != null) {
        iterationCount = resolveSetting(measurement.iterations(), iterationCount);
        groupCount = resolveSetting(measurement.group(), groupCount);
      }
      WarmUp warmUpAnnotation = element.getAnnotation(WarmUp.class);
      if (warmUpAnnotation != null) {
        warmUpCount = warmUpAnnotation.iterations();
      }
    }
    String declaringClassName = method.getDeclaringClass().getName();
    return new BenchmarkParameters(
        type.getName(),
        declaringClassName,
        method.getName(),
        iterationCount,
        groupCount,
        warmUpCount);
  }

  public String getQualifiedName() {
    return caseClassName + "." + methodName;
  }

  /**
   * Returns whether {@code pattern} fully matches the class name, the method name or Class.method,
   * with or without the package.
   */
  public boolean matchesName(Pattern pattern) {
    String simpleName = caseClassName.substring(caseClassName.lastIndexOf('.') + 1);
    return Stream.of(
            getQualifiedName(),
            caseClassName,
            simpleName + "." + methodName,
            simpleName,
            methodName)
        .anyMatch(pattern.asMatchPredicate());
  }

  long getCallCount() {
    return (long) iterationCount * groupCount;
  }

  private static int resolveSetting(int value, int inheritedValue) {
    return value == Measurement.UNSET ? inheritedValue : value;
  }
}
