package jtlanalyze.cli;

import java.util.function.Function;
import jtlanalyze.concurrent.ExecutionContext;
import jtlanalyze.concurrent.SectionProfiler;

/** Runs a service in an execution context that is canceled if the process is terminated. */
final class ServiceRunner {
  private ServiceRunner() {}

  static <T> T runService(SectionProfiler profiler, Function<ExecutionContext, T> serviceCall) {
    try (ExecutionContext context =
        new ExecutionContext(ExecutionContext.getDefaultThreadCount(), profiler)) {
      ShutdownHook hook = ShutdownHook.registerCleanup(context::runCancelActions);
      try (hook) {
        return serviceCall.apply(context);
      }
    }
  }
}
