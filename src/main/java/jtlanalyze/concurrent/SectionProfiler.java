package jtlanalyze.concurrent;

import java.util.function.Supplier;

/** Measures tasks as named sections, for {@code --timings}. */
@FunctionalInterface
public interface SectionProfiler {
  SectionProfiler NO_OP =
      new SectionProfiler() {
        @Override
        public <T> Supplier<T> wrapInSection(String sectionName, Supplier<T> task) {
          return task;
        }
      };

  /** Wraps {@code task} as a child of the caller's current section; it may run on any thread. */
  <T> Supplier<T> wrapInSection(String sectionName, Supplier<T> task);

  @SuppressWarnings("ReturnValueIgnored") // The section is run only for its side effects.
  default void runSection(String sectionName, Runnable task) {
    Supplier<String> timedTask =
        wrapInSection(
            sectionName,
            () -> {
              task.run();
              return sectionName;
            });
    timedTask.get();
  }
}
