package jtlanalyze.cli.config;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.text.SecretMasker;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Sets the options of a parsed command that its command line left unset. */
public final class OptionBinder {
  private final ParseResult parseResult;
  private final Map<OptionSpec, List<OptionValue>> valuesByOption = new LinkedHashMap<>();

  public OptionBinder(ParseResult parseResult) {
    this.parseResult = parseResult;
    getCommandSpec().argGroups().forEach(OptionBinder::rebindGroup);
  }

  public CommandSpec getCommandSpec() {
    return parseResult.commandSpec();
  }

  public boolean isOnCommandLine(String optionName) {
    return parseResult.hasMatchedOption(optionName);
  }

  /** Returns whether any option in the group of {@code optionName} has been set, by any source. */
  public boolean hasValueInGroupOf(String optionName) {
    for (OptionSpec option : getOption(optionName).group().options()) {
      if (parseResult.hasMatchedOption(option) || valuesByOption.containsKey(option)) {
        return true;
      }
    }
    return false;
  }

  /** Replaces the values of {@code optionName}, unless the command line has that option. */
  public void setValues(String optionName, List<OptionValue> values) {
    if (!isOnCommandLine(optionName)) {
      bindValues(getOption(optionName), values);
    }
  }

  /** Sets {@code optionName} if neither the command line nor an earlier call has. */
  public void setDefault(String optionName, OptionValue value) {
    if (!valuesByOption.containsKey(getOption(optionName))) {
      setValues(optionName, List.of(value));
    }
  }

  /** Adds {@code value} to the current values of the repeatable option {@code optionName}. */
  void addValue(String optionName, OptionValue value) {
    OptionSpec option = getOption(optionName);
    List<OptionValue> values = new ArrayList<>(valuesByOption.getOrDefault(option, List.of()));
    if (isOnCommandLine(optionName)) {
      option.originalStringValues().forEach(text -> values.add(new OptionValue(text, optionName)));
    }
    values.add(value);
    bindValues(option, values);
  }

  /** Prefixes the message of {@code exception} with the origin of the value it rejects, if any. */
  public UserException addOrigin(UserException exception) {
    return findRejectedValue(exception)
        .map(value -> new UserException(value.origin() + ": " + exception.getMessage(), exception))
        .orElse(exception);
  }

  private Optional<OptionValue> findRejectedValue(UserException exception) {
    if (exception instanceof InvalidOptionException optionException) {
      OptionSpec option = getCommandSpec().findOption(optionException.getOptionName());
      return findValue(valuesByOption.getOrDefault(option, List.of()), optionException.getValue());
    }
    // The parsers of rules, globs and files report the value, but not the option name.
    String message = String.valueOf(exception.getMessage());
    return valuesByOption.values().stream()
        .flatMap(List::stream)
        .filter(
            value ->
                message.contains("'" + SecretMasker.maskName(value.text().strip()) + "'")
                    || message.startsWith("cannot read " + value.text() + ":"))
        .findFirst();
  }

  /** Converts {@code values} with picocli, using a command that has only {@code option}. */
  private void bindValues(OptionSpec option, List<OptionValue> values) {
    OptionSpec unboundOption =
        OptionSpec.builder(option.longestName())
            .type(option.type())
            .auxiliaryTypes(option.auxiliaryTypes())
            .converters(option.converters())
            .splitRegex(option.splitRegex())
            .arity(option.arity())
            .paramLabel(option.paramLabel())
            .build();
    try {
      new CommandLine(CommandSpec.create().addOption(unboundOption))
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .parseArgs(
              values.stream()
                  .map(value -> option.longestName() + "=" + value.text())
                  .toArray(String[]::new));
    } catch (ParameterException e) {
      throw new UserException(
          findValue(values, String.valueOf(e.getValue())).orElseThrow().origin()
              + ": "
              + e.getMessage());
    }
    option.setValue(values.isEmpty() ? option.initialValue() : unboundOption.getValue());
    valuesByOption.put(option, values);
  }

  private OptionSpec getOption(String optionName) {
    return requireNonNull(getCommandSpec().findOption(optionName), optionName);
  }

  /** Returns the value that equals or contains {@code rejectedText}, or else the first. */
  private static Optional<OptionValue> findValue(List<OptionValue> values, String rejectedText) {
    return values.stream()
        .filter(value -> value.text().equals(rejectedText))
        .findFirst()
        .or(() -> values.stream().filter(value -> value.text().contains(rejectedText)).findFirst())
        .or(() -> values.stream().findFirst());
  }

  /**
   * picocli creates a new object for a matched group, but leaves the options of its unmatched
   * subgroups bound to fields of the old object.
   */
  private static void rebindGroup(ArgGroupSpec group) {
    try {
      Object groupObject = group.getter().get();
      for (ArgSpec arg : group.args()) {
        arg.scope().set(groupObject);
      }
      for (ArgGroupSpec subgroup : group.subgroups()) {
        subgroup.scope().set(groupObject);
        rebindGroup(subgroup);
      }
    } catch (Exception e) {
      throw new IllegalStateException("cannot bind the option group " + group.synopsis(), e);
    }
  }
}
