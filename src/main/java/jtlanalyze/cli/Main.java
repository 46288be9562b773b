package jtlanalyze.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.output.TextContent;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Dispatches to a command, and maps exceptions to an error message and an exit status. */
public final class Main {
  static final List<String> SUBCOMMANDS =
      List.of("compare", "trend", "batch", "watch", "export", "bench");

  private Main() {}

  public static void main(String[] args) {
    configureProcess();
    int exitStatus = run(Console.createForProcess(), Launcher.restoreArguments(args));
    System.exit(Launcher.encodeExitStatus(exitStatus));
  }

  static void configureProcess() {
    System.setProperty("java.awt.headless", "true");
    FontConfiguration.installConfiguration();
    Launcher.startParentMonitor();
  }

  static int run(Console console, String... args) {
    // Build only the requested command: picocli's reflection is a large part of the startup time.
    boolean hasSubcommand = args.length > 0 && SUBCOMMANDS.contains(args[0]);
    CommandInvocation invocation =
        new CommandInvocation(hasSubcommand ? args[0] : CommandInvocation.ANALYZE, console);
    try {
      // picocli's model takes two thirds of the time of this command.
      if (args.length == 1 && args[0].equals("--version")) {
        console.printContent(TextContent.of(formatVersion() + System.lineSeparator()));
        return ExitStatus.SUCCESS;
      }
      return invocation.executeCommand(
          Arrays.copyOfRange(args, hasSubcommand ? 1 : 0, args.length));
    } catch (Exception | Error e) {
      // A command that returns has written its own report, regardless of its exit status.
      try {
        return reportFailure(e, console);
      } finally {
        invocation.invalidatePreviousReport();
      }
    }
  }

  /** Prints {@code failure} and returns the exit status. */
  private static int reportFailure(Throwable failure, Console console) {
    if (failure instanceof ParameterException e) {
      console.printError(String.valueOf(e.getMessage()));
      CommandLine.UnmatchedArgumentException.printSuggestions(e, console.err());
      console.printInfo("See: " + e.getCommandLine().getCommandName() + " --help");
    } else if (failure instanceof UserException || failure instanceof InvalidPathException) {
      console.printError(String.valueOf(failure.getMessage()));
    } else if (failure instanceof OutOfMemoryError) {
      console.printError(
          "out of memory ("
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MiB). Merge labels with --group, or increase the heap, as in JTL_ANALYZE_OPTS=-Xmx4g.");
    } else {
      console.printError("internal error in jtl-analyze. Please report it with this stack trace.");
      failure.printStackTrace(console.err());
      return ExitStatus.INTERNAL_ERROR;
    }
    return ExitStatus.USER_ERROR;
  }

  static Callable<Integer> createCommand(String name, Console console) {
    return switch (name) {
      case "bench" -> new BenchCommand(console);
      case "watch" -> new WatchCommand(console);
      case "compare" -> new CompareCommand(console);
      case "trend" -> new TrendCommand(console);
      case "batch" -> new BatchCommand(console);
      case "export" -> new ExportCommand(console);
      default -> new AnalyzeCommand(console);
    };
  }

  static void configureCommandLine(CommandLine commandLine, Console console) {
    boolean colorEnabled = console.isTerminal() && console.colorEnabled();
    commandLine
        .getCommandSpec()
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(28);
    commandLine.getCommandSpec().version(formatVersion());
    commandLine
        .setOut(new PrintWriter(console.out()))
        .setErr(console.err())
        .setColorScheme(
            CommandLine.Help.defaultColorScheme(
                colorEnabled ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
        .setUsageHelpWidth(
            console.isTerminal() ? Math.max(70, Math.min(110, console.outColumns())) : 100)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false);
  }

  private static String formatVersion() {
    return "jtl-analyze "
        + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(development)");
  }
}
