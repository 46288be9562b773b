package jtlanalyze.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import jtlanalyze.cli.config.ConfigurationFile;
import jtlanalyze.cli.config.OptionBinder;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** One run of a command: parses its arguments, adds options from other sources and calls it. */
final class CommandInvocation {
  /** The name of the default command, which is implicit on the command line. */
  static final String ANALYZE = "analyze";

  private static final String CONFIGURATION_MIXIN = "configuration";

  private final String commandName;
  private final Console console;

  /** Null until the arguments are parsed, and for --help and --version. */
  private @Nullable ParseResult parseResult;

  CommandInvocation(String commandName, Console console) {
    this.commandName = commandName;
    this.console = console;
  }

  /** Returns the parser of {@code commandName}, with the options that all commands share. */
  static CommandLine createCommandLine(String commandName, Console console) {
    return new CommandLine(Main.createCommand(commandName, console))
        .addMixin(CONFIGURATION_MIXIN, new ConfigurationOptions());
  }

  /** Returns the command's exit status. */
  int executeCommand(String[] args) throws Exception {
    CommandLine commandLine = createCommandLine(commandName, console);
    commandLine.setCommandName(
        commandName.equals(ANALYZE) ? "jtl-analyze" : "jtl-analyze " + commandName);
    Main.configureCommandLine(commandLine, console);
    // Continue after an invalid argument: the remaining ones determine the report directory.
    commandLine.getCommandSpec().parser().collectErrors(true);
    ParseResult result = commandLine.parseArgs(args);
    List<Exception> errors = new ArrayList<>(result.errors());
    if (result.isUsageHelpRequested() || result.isVersionHelpRequested()) {
      throwFirstError(errors);
      CommandLine.printHelpIfRequested(result);
      commandLine.getOut().flush();
      return ExitStatus.SUCCESS;
    }
    OptionBinder binder = new OptionBinder(result);
    parseResult = result;
    Callable<Integer> command = commandLine.getCommand();
    try {
      applyConfigurationFile(binder);
    } catch (UserException e) {
      errors.add(e);
    }
    try {
      if (command instanceof AnalyzeCommand analyzeCommand) {
        analyzeCommand.applyJmeterOptions(binder);
      } else {
        OutputOptions.findInCommand(binder.getCommandSpec())
            .ifPresent(OutputOptions::rejectGitlabFormat);
      }
    } catch (UserException e) {
      errors.add(binder.addOrigin(e));
    }
    throwFirstError(errors);
    try {
      return command.call();
    } catch (UserException e) {
      throw binder.addOrigin(e);
    }
  }

  /** Removes an earlier run's report from the directory that this run failed to write. */
  void invalidatePreviousReport() {
    if (parseResult != null) {
      new ReportInvalidator(parseResult).invalidateReport(console);
    }
  }

  private void applyConfigurationFile(OptionBinder binder) {
    CommandSpec mixin = binder.getCommandSpec().mixins().get(CONFIGURATION_MIXIN);
    ConfigurationOptions options = (ConfigurationOptions) requireNonNull(mixin).userObject();
    Path file = options.findFile().orElse(null);
    if (file != null) {
      List<String> commandNames =
          Stream.concat(Stream.of(ANALYZE), Main.SUBCOMMANDS.stream()).toList();
      new ConfigurationFile(
              file, commandNames, name -> createCommandLine(name, console).getCommandSpec())
          .applyEntries(OptionConverters.readText(file), commandName, binder);
      console.printInfo("Configuration: " + file);
    }
  }

  private static void throwFirstError(List<Exception> errors) throws Exception {
    if (!errors.isEmpty()) {
      throw errors.get(0);
    }
  }
}
