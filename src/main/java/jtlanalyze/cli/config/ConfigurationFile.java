package jtlanalyze.cli.config;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jtlanalyze.diagnostic.UserException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Applies a YAML file of option values to a command. The valid keys and value types come from
 * picocli's model of the commands.
 *
 * @param commandNames the valid section names
 * @param specFactory creates the model of a command; called only to validate other commands' keys
 */
public record ConfigurationFile(
    Path path, List<String> commandNames, Function<String, CommandSpec> specFactory) {
  /** Options whose meaning differs between commands. */
  private static final Set<String> SECTION_ONLY_KEYS = Set.of("output", "format", "interval");

  private static final Set<String> COMMAND_LINE_ONLY_KEYS =
      Set.of("help", "version", "config", "no-config");
  private static final Set<String> PATH_PARAMETER_LABELS = Set.of("FILE", "DIR");

  /**
   * Sets the options of {@code commandName} from {@code yamlText}. Applies every valid entry before
   * it throws the first error, so that the report directory of a failed run is still resolved.
   */
  public void applyEntries(String yamlText, String commandName, OptionBinder binder) {
    List<UserException> errors = new ArrayList<>();
    List<ConfigurationEntry> entries = ConfigurationEntry.parseEntries(path, yamlText);
    for (ConfigurationEntry entry : entries) {
      if (!commandNames.contains(entry.getKey())) {
        collectError(errors, () -> applyTopLevelEntry(entry, binder));
      }
    }
    for (ConfigurationEntry entry : entries) {
      if (commandNames.contains(entry.getKey())) {
        collectError(errors, () -> applySection(entry, commandName, binder, errors));
      }
    }
    if (!errors.isEmpty()) {
      throw errors.get(0);
    }
    if (binder.getCommandSpec().findOption("--meta") != null) {
      binder.addValue("--meta", new OptionValue("config=" + path, "--config"));
    }
  }

  private void applyTopLevelEntry(ConfigurationEntry entry, OptionBinder binder) {
    String key = entry.getKey();
    if (SECTION_ONLY_KEYS.contains(key)) {
      throw entry.createException(
          "'" + key + "' is allowed only in a command's section, such as 'analyze:'.");
    }
    if (hasOption(binder.getCommandSpec(), key)) {
      applyEntry(entry, binder);
    } else if (commandNames.stream().noneMatch(name -> hasOption(specFactory.apply(name), key))) {
      throw entry.createException(
          "unknown key '"
              + key
              + "'. Expected a long option name without the dashes, or a command: "
              + String.join(", ", commandNames)
              + ".");
    }
  }

  private void applySection(
      ConfigurationEntry section,
      String commandName,
      OptionBinder binder,
      List<UserException> errors) {
    boolean isActive = section.getKey().equals(commandName);
    CommandSpec spec = isActive ? binder.getCommandSpec() : specFactory.apply(section.getKey());
    for (ConfigurationEntry entry : section.listChildren()) {
      if (!hasOption(spec, entry.getKey())) {
        errors.add(
            entry.createException(
                "unknown key '%s'. Expected a long option name of %s without the dashes."
                    .formatted(entry.getKey(), section.getKey())));
      } else if (isActive) {
        collectError(errors, () -> applyEntry(entry, binder));
      }
    }
  }

  private void applyEntry(ConfigurationEntry entry, OptionBinder binder) {
    String optionName = "--" + entry.getKey();
    OptionSpec option = binder.getCommandSpec().findOption(optionName);
    List<OptionValue> values =
        option.isMultiValue()
            ? entry.readValues(option.typeInfo().isMap() || option.paramLabel().contains("="))
            : List.of(entry.readSingleValue());
    // --no-report disables --output, which would let the file override the command line.
    if (!(optionName.equals("--no-report") && binder.isOnCommandLine("--output"))) {
      binder.setValues(
          optionName, takesPath(option) ? values.stream().map(this::resolvePath).toList() : values);
    }
  }

  /** Resolves a relative path against the file's directory. "-" names a standard stream. */
  private OptionValue resolvePath(OptionValue value) {
    try {
      return value.text().isEmpty() || value.text().equals("-")
          ? value
          : new OptionValue(path.resolveSibling(value.text()).toString(), value.origin());
    } catch (InvalidPathException e) {
      throw new UserException(value.origin() + ": " + e.getMessage());
    }
  }

  private static boolean takesPath(OptionSpec option) {
    return option.auxiliaryTypes()[0] == Path.class
        || PATH_PARAMETER_LABELS.contains(option.paramLabel());
  }

  private static boolean hasOption(CommandSpec spec, String key) {
    return !COMMAND_LINE_ONLY_KEYS.contains(key) && spec.optionsMap().containsKey("--" + key);
  }

  private static void collectError(List<UserException> errors, Runnable action) {
    try {
      action.run();
    } catch (UserException e) {
      errors.add(e);
    }
  }
}
