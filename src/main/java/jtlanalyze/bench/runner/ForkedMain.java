package jtlanalyze.bench.runner;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import jtlanalyze.stats.LogLinearHistogram;
import org.jspecify.annotations.Nullable;

/** The entry point of the forked JVM that measures one benchmark. */
final class ForkedMain {
  private static final long WARM_UP_NANOS = 1_000_000_000;
  private static final int CLOCK_SAMPLE_COUNT = 10_000;

  /** The volatile write of each return value prevents dead-code elimination. */
  @SuppressWarnings("unused")
  private static volatile @Nullable Object resultSink;

  private ForkedMain() {}

  /** {@code args} contains the parameters file, the result file and the parent process ID. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback halts the JVM.
  public static void main(String[] args) throws IOException {
    // Halt when the parent exits, so that a non-terminating benchmark leaves no orphan process.
    ProcessHandle.of(Long.parseLong(args[2]))
        .ifPresentOrElse(
            parentProcess -> parentProcess.onExit().thenRun(ForkedMain::haltProcessTree),
            ForkedMain::haltProcessTree);

    BenchmarkParameters parameters =
        ObjectFileSerializer.readObject(Path.of(args[0]), BenchmarkParameters.class);
    BenchmarkResult result;
    try {
      result = measureBenchmark(parameters, createCallable(parameters));
    } catch (InvocationTargetException | ExceptionInInitializerError e) {
      result = createFailure(parameters, requireNonNullElse(e.getCause(), e));
    } catch (Throwable e) {
      result = createFailure(parameters, e);
    }
    // Clear the interrupt flag, and exit explicitly: the benchmark may have started threads.
    Thread.interrupted();
    ObjectFileSerializer.writeObject(Path.of(args[1]), result);
    System.exit(0);
  }

  private static void haltProcessTree() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }

  private static BenchmarkResult measureBenchmark(
      BenchmarkParameters parameters, Callable<?> benchmark) throws Exception {
    if (parameters.warmUpCount() == null) {
      for (long startNanos = System.nanoTime(); System.nanoTime() - startNanos < WARM_UP_NANOS; ) {
        measureCallNanos(benchmark);
      }
    }
    LogLinearHistogram callHistogram = new LogLinearHistogram();
    double[] groupNanos = new double[parameters.groupCount()];
    for (int groupIndex = 0; groupIndex < groupNanos.length; groupIndex++) {
      for (int i = requireNonNullElse(parameters.warmUpCount(), 0); i > 0; i--) {
        measureCallNanos(benchmark);
      }
      for (int i = 0; i < parameters.iterationCount(); i++) {
        long elapsedNanos = measureCallNanos(benchmark);
        callHistogram.add(elapsedNanos);
        groupNanos[groupIndex] += (double) elapsedNanos;
      }
    }
    double[] percentileNanos =
        BenchmarkResult.Success.PERCENTILES.stream()
            .mapToDouble(callHistogram::getValueAtPercentile)
            .toArray();
    return new BenchmarkResult.Success(
        parameters, groupNanos, percentileNanos, measureClockResolutionNanos());
  }

  /** Also used for warm-up, so that the JIT compiles the same code path that is measured. */
  private static long measureCallNanos(Callable<?> benchmark) throws Exception {
    long startNanos = System.nanoTime();
    resultSink = benchmark.call();
    return System.nanoTime() - startNanos;
  }

  private static long measureClockResolutionNanos() {
    long minDeltaNanos = Long.MAX_VALUE;
    for (int i = 0; i < CLOCK_SAMPLE_COUNT || minDeltaNanos == Long.MAX_VALUE; i++) {
      long deltaNanos = -System.nanoTime() + System.nanoTime();
      minDeltaNanos = deltaNanos > 0 ? Math.min(minDeltaNanos, deltaNanos) : minDeltaNanos;
    }
    return minDeltaNanos;
  }

  /**
   * Binds the benchmark method as a method reference. Reflection and method handles generate
   * bytecode after several calls, which would be measured as one slow call.
   */
  private static Callable<?> createCallable(BenchmarkParameters parameters) throws Throwable {
    Class<?> declaringClass = Class.forName(parameters.declaringClassName());
    Method method = declaringClass.getDeclaredMethod(parameters.methodName());
    List<Object> receiver =
        Modifier.isStatic(method.getModifiers())
            ? List.of()
            : List.of(createCaseInstance(parameters));
    boolean isVoid = method.getReturnType() == void.class;
    MethodType interfaceMethodType = MethodType.methodType(isVoid ? void.class : Object.class);
    MethodHandles.Lookup lookup =
        MethodHandles.privateLookupIn(declaringClass, MethodHandles.lookup());
    MethodHandle target = lookup.unreflect(method);
    MethodType factoryType =
        target.type().changeReturnType(isVoid ? Runnable.class : Callable.class);
    Object lambda =
        LambdaMetafactory.metafactory(
                lookup,
                isVoid ? "run" : "call",
                factoryType,
                interfaceMethodType,
                target,
                interfaceMethodType)
            .getTarget()
            .invokeWithArguments(receiver);
    return isVoid ? Executors.callable((Runnable) lambda) : (Callable<?>) lambda;
  }

  private static Object createCaseInstance(BenchmarkParameters parameters)
      throws ReflectiveOperationException {
    Constructor<?> constructor = Class.forName(parameters.caseClassName()).getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  private static BenchmarkResult createFailure(BenchmarkParameters parameters, Throwable error) {
    String location =
        Arrays.stream(error.getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .findFirst()
            .filter(frame -> !frame.getClassName().equals(ForkedMain.class.getName()))
            .map(frame -> " at " + frame)
            .orElse("");
    String hint = error instanceof NoClassDefFoundError ? ". " + ClassPath.MISSING_CLASS_HINT : "";
    return new BenchmarkResult.Failure(parameters, "threw " + error + location + hint);
  }
}
