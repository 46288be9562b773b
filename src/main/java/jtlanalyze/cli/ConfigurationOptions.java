package jtlanalyze.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that select the configuration file, shared by all commands. */
final class ConfigurationOptions {
  private static final String DEFAULT_FILE_NAME = "jtl-analyze.yaml";
  private static final String MISSPELLED_FILE_NAME = "jtl-analyze.yml";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML file of options (default: " + DEFAULT_FILE_NAME + ", if it exists).")
  @Nullable Path file;

  @Option(names = "--no-config", description = "Do not read " + DEFAULT_FILE_NAME + ".")
  boolean isDisabled;

  /** Returns the file to read, which is in the working directory by default. */
  Optional<Path> findFile() {
    if (isDisabled && file != null) {
      throw new UserException("--config and --no-config are mutually exclusive.");
    }
    if (isDisabled || file != null) {
      return Optional.ofNullable(file);
    }
    // A dangling link or a misspelled name is an error rather than a run without the file's gates.
    Path defaultFile = Path.of(DEFAULT_FILE_NAME);
    if (Files.exists(defaultFile, NOFOLLOW_LINKS)) {
      return Optional.of(defaultFile);
    }
    if (Files.exists(Path.of(MISSPELLED_FILE_NAME))) {
      throw new UserException(
          MISSPELLED_FILE_NAME
              + " is not read by default. Rename it to "
              + DEFAULT_FILE_NAME
              + ", or specify --config or --no-config.");
    }
    return Optional.empty();
  }
}
