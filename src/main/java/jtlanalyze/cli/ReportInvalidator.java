package jtlanalyze.cli;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.output.ReportDirectory;
import jtlanalyze.service.GlobFilter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Invalidates the previous report after a failed run. The run may have failed before it resolved
 * its report directory, so this class derives it from the arguments, which may be invalid.
 */
record ReportInvalidator(ParseResult parseResult) {
  void invalidateReport(Console console) {
    try {
      findReportDirectory()
          .flatMap(directory -> ReportDirectory.invalidateReport(directory, listInputPaths()))
          .ifPresent(
              backupDirectory ->
                  console.printInfo("Moved the previous run's report to " + backupDirectory));
    } catch (UserException e) {
      console.printError(String.valueOf(e.getMessage()));
    }
  }

  private Optional<Path> findReportDirectory() {
    return OutputOptions.findInCommand(parseResult.commandSpec())
        .filter(options -> !options.noReport)
        .flatMap(
            options ->
                options.outputDirectory != null
                    ? Optional.of(options.outputDirectory)
                        .filter(path -> !path.toString().isEmpty())
                    : findDefaultDirectory());
  }

  /** The argument after an unknown option is either an input or that option's value. */
  private Optional<Path> findDefaultDirectory() {
    List<String> inputNames = listInputNames();
    List<String> namesWithoutValues = new ArrayList<>(inputNames);
    List<String> args = parseResult.originalArgs();
    for (int i = 1; i < args.size(); i++) {
      if (args.get(i - 1).startsWith("-") && parseResult.unmatched().contains(args.get(i - 1))) {
        namesWithoutValues.remove(args.get(i));
      }
    }
    return Stream.of(inputNames, namesWithoutValues)
        .flatMap(names -> deriveDefaultDirectory(names).stream())
        .filter(Files::isDirectory)
        .findFirst();
  }

  private Optional<Path> deriveDefaultDirectory(List<String> inputNames) {
    try {
      if (parseResult.commandSpec().userObject() instanceof CompareCommand) {
        return inputNames.size() < 2
            ? Optional.empty()
            : Optional.of(
                OutputOptions.getDefaultDirectory(
                    OutputOptions.getBaseName(inputNames.get(0), inputNames.get(1))));
      }
      if (parseResult.commandSpec().userObject() instanceof TrendCommand) {
        return inputNames.stream()
            .findFirst()
            .map(name -> OutputOptions.getDefaultDirectory(TrendCommand.getReportBaseName(name)));
      }
      List<String> rootNames =
          inputNames.isEmpty()
              ? new GlobFilter(parseResult.matchedOptionValue("--glob", List.<String>of()))
                  .findRootDirectories()
              : inputNames;
      return rootNames.stream()
          .findFirst()
          .map(name -> OutputOptions.getDefaultDirectory(OutputOptions.getBaseName(name)));
    } catch (InvalidPathException | UserException e) {
      // No run with this argument can have written a report.
      return Optional.empty();
    }
  }

  /** Includes the unmatched arguments, because an unknown option's value displaces an input. */
  private List<String> listInputNames() {
    List<String> names = new ArrayList<>(parseResult.matchedOptionValue("-g", List.<String>of()));
    parseResult
        .commandSpec()
        .positionalParameters()
        .forEach(parameter -> names.addAll(parameter.originalStringValues()));
    parseResult.unmatched().stream().filter(arg -> !arg.startsWith("-")).forEach(names::add);
    return names;
  }

  /** Returns the inputs, and the files that options name. */
  private List<Path> listInputPaths() {
    Stream<Path> optionFiles =
        parseResult.matchedOptions().stream()
            .map(OptionSpec::originalStringValues)
            .flatMap(List::stream)
            .flatMap(ReportInvalidator::parsePath)
            .filter(Files::isRegularFile);
    return Stream.concat(
            listInputNames().stream().flatMap(ReportInvalidator::parsePath), optionFiles)
        .toList();
  }

  private static Stream<Path> parsePath(String text) {
    try {
      return Stream.of(Path.of(text));
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }
}
