package jtlanalyze.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Times named sections of a program. A section that starts while another runs on the same thread is
 * nested in it. The statistics of a section aggregate its executions on all threads.
 *
 * <pre>{@code
 * Timers timers = new Timers();
 * try (var checkout = timers.start("checkout")) {
 *   timers.start("price");
 *   price(cart);
 *   timers.end("price");
 * }
 * timers.write(Path.of("timings.txt"));
 * }</pre>
 */
public final class Timers {
  /** Bounds memory use when a loop starts sections without ending them. */
  private static final int MAX_NESTING_DEPTH = 1000;

  private final TimerNode root = new TimerNode("", 0);

  @SuppressWarnings("ThreadLocalUsage") // Nesting state is per Timers instance.
  private final ThreadLocal<@Nullable Section> currentSection = new ThreadLocal<>();

  private final LongSupplier nanoClock;

  public Timers() {
    this(System::nanoTime);
  }

  Timers(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** Starts a section. End it on the same thread, by {@link #end} or by closing the result. */
  public Section start(String name) {
    return new Section(getCurrentNode(), name);
  }

  /**
   * Ends the innermost running section of the current thread.
   *
   * @throws IllegalStateException if there is none, or its name is not {@code name}
   */
  public void end(String name) {
    Section innermostSection = currentSection.get();
    for (Section section = innermostSection; section != null; section = section.enclosingSection) {
      if (section.node.getName().equals(name)) {
        if (section != innermostSection) {
          throw createEndException(
              name, "\"" + requireNonNull(innermostSection).node.getName() + "\" is running in it");
        }
        section.close();
        return;
      }
    }
    throw createEndException(name, "it was never started on this thread, or has already ended");
  }

  /** Runs {@code action} in the section {@code name}, and returns its result. */
  public <T extends @Nullable Object> T time(String name, Supplier<T> action) {
    return task(name, action).get();
  }

  /** Runs {@code action} in the section {@code name}. */
  public void run(String name, Runnable action) {
    Section section = start(name);
    try (section) {
      action.run();
    }
  }

  /**
   * Wraps {@code action} for execution on any thread. It is timed as a child of the section that is
   * current when this method is called.
   */
  public <T extends @Nullable Object> Supplier<T> task(String name, Supplier<T> action) {
    TimerNode parent = getCurrentNode();
    return () -> {
      Section section = new Section(parent, name);
      try (section) {
        return action.get();
      }
    };
  }

  /** Returns the statistics of all sections in pre-order, with siblings in order of first start. */
  public List<Timing> timings() {
    return root.collectDescendantTimings(List.of());
  }

  /** Returns the section tree formatted as a table. */
  public String text() {
    return TimingTableRenderer.renderTable(timings());
  }

  /** Writes {@link #text} in UTF-8, replacing the file if there is one. */
  public void write(Path file) throws IOException {
    Files.writeString(file, text());
  }

  private TimerNode getCurrentNode() {
    Section section = currentSection.get();
    return section == null ? root : section.node;
  }

  private static IllegalStateException createEndException(String name, String reason) {
    return new IllegalStateException("cannot end the timer \"" + name + "\": " + reason);
  }

  /** One execution of a section. */
  public final class Section implements AutoCloseable {
    private final TimerNode node;
    private final @Nullable Section enclosingSection = currentSection.get();
    private final Thread ownerThread = Thread.currentThread();
    private final long startNanos;
    private boolean ended;

    private Section(TimerNode parent, String name) {
      if (parent.getDepth() == MAX_NESTING_DEPTH) {
        throw new IllegalStateException(
            "cannot start the timer \""
                + name
                + "\": the nesting depth exceeds "
                + MAX_NESTING_DEPTH
                + ". Check for a missing end() call.");
      }
      node = parent.getOrCreateChild(name);
      currentSection.set(this);
      startNanos = nanoClock.getAsLong();
    }

    /** Starts a child of this section. May be called on any thread. */
    public Section start(String name) {
      return new Section(node, name);
    }

    /**
     * Ends this section and any nested sections still running, for example after an exception. Has
     * no effect if this section has already ended.
     *
     * @throws IllegalStateException if another thread started this section
     */
    @Override
    public void close() {
      long nowNanos = nanoClock.getAsLong();
      if (!ownerThread.equals(Thread.currentThread())) {
        throw createEndException(node.getName(), "another thread started it");
      }
      while (!ended) {
        Section innermostSection = requireNonNull(currentSection.get());
        innermostSection.ended = true;
        innermostSection.node.recordDuration(Math.max(0, nowNanos - innermostSection.startNanos));
        currentSection.set(innermostSection.enclosingSection);
      }
    }
  }
}
