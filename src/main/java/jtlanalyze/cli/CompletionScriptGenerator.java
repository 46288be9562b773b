package jtlanalyze.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Generates the Bash completion script for the distribution at build time. */
public final class CompletionScriptGenerator {
  private CompletionScriptGenerator() {}

  /** Writes the script to the path {@code args[0]}. */
  public static void main(String[] args) throws IOException {
    Console console = Console.createForProcess();
    CommandLine rootCommand =
        CommandInvocation.createCommandLine(CommandInvocation.ANALYZE, console);
    Main.SUBCOMMANDS.forEach(
        name ->
            rootCommand.addSubcommand(name, CommandInvocation.createCommandLine(name, console)));
    Files.writeString(Path.of(args[0]), AutoComplete.bash("jtl-analyze", rootCommand));
  }
}
