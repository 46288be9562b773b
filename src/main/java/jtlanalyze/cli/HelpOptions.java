package jtlanalyze.cli;

import picocli.CommandLine.Option;

/** The {@code --help} and {@code --version} options, shared by all commands. */
final class HelpOptions {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean helpRequested;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean versionRequested;
}
