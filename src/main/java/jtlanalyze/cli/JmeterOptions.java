package jtlanalyze.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jtlanalyze.cli.config.OptionBinder;
import jtlanalyze.cli.config.OptionValue;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code jmeter -g}, accepted for compatibility with existing scripts. */
final class JmeterOptions {
  static final String HEADING = "%nCompatibility with jmeter -g:%n";

  @Option(
      names = {"-g", "--reportonly"},
      paramLabel = "FILE",
      description = "A result file. Also reads user.properties, as JMeter does.")
  List<String> inputPaths = new ArrayList<>();

  @Option(
      names = {"-p", "--propfile"},
      paramLabel = "FILE",
      description = "A properties file that replaces jmeter.properties.")
  List<Path> mainPropertyFiles = new ArrayList<>();

  @Option(
      names = {"-q", "--addprop"},
      paramLabel = "FILE",
      description = "An additional properties file.")
  List<Path> additionalPropertyFiles = new ArrayList<>();

  @Option(
      names = {"-J", "--jmeterproperty"},
      paramLabel = "KEY=VALUE",
      mapFallbackValue = "",
      description = "A JMeter property.")
  Map<String, String> properties = new LinkedHashMap<>();

  @Option(
      names = {"-d", "--homedir"},
      paramLabel = "DIR",
      description = "JMeter's directory, for its properties files (default: JMETER_HOME).")
  @Nullable Path homeDirectory;

  @Option(
      names = {"-f", "--forceDeleteResultFile"},
      description = "Replace a JMeter dashboard in the report directory.")
  boolean[] forceFlags = {};

  @Option(
      names = {"-D", "--systemproperty"},
      mapFallbackValue = "",
      hidden = true)
  Map<String, String> systemProperties = new LinkedHashMap<>();

  @Option(
      names = {"-S", "--systemPropertyFile"},
      hidden = true)
  List<Path> systemPropertyFiles = new ArrayList<>();

  /** An alias of --output, declared here to exclude it from the other commands. */
  @Option(names = "--reportoutputfolder", hidden = true)
  @Nullable Path outputDirectory;

  @Option(
      names = {"-j", "--jmeterlogfile", "-L", "--loglevel", "-G", "--globalproperty"},
      hidden = true)
  List<String> ignoredValues = new ArrayList<>();

  /** Requires -g, or the typo -include=X would be accepted as -i with the value "nclude=X". */
  @Option(
      names = {"-i", "--jmeterlogconf"},
      hidden = true)
  @Nullable String ignoredLogConfiguration;

  @Option(
      names = {"-n", "--nongui", "-e", "--reportatendofloadtests"},
      hidden = true)
  boolean[] ignoredFlags = {};

  /**
   * Loads the properties in increasing order of precedence, and sets the report directory and the
   * defaults of -g in {@code binder}.
   */
  JmeterProperties loadProperties(OptionBinder binder, Console console) {
    if (!binder.hasValueInGroupOf("-g")) {
      return new JmeterProperties(Map.of(), List.of());
    }
    boolean isReportOnly = !inputPaths.isEmpty();
    JmeterPropertyLoader loader = new JmeterPropertyLoader();
    try {
      if (ignoredLogConfiguration != null && !isReportOnly) {
        throw new UserException("-i is an option of JMeter, and requires -g.");
      }
      systemPropertyFiles.forEach(loader::loadSystemProperties);
      loader.addSystemProperties(systemProperties);
      if (isReportOnly) {
        binder.setDefault("--population", new OptionValue("jmeter", "-g"));
        loader
            .loadStartupFiles(Path.of(""), findHomeDirectory(), mainPropertyFiles)
            .forEach(file -> console.printInfo("JMeter properties: " + file));
      } else {
        mainPropertyFiles.forEach(loader::loadFile);
      }
      additionalPropertyFiles.forEach(loader::loadFile);
    } finally {
      // A run that fails here needs its report directory too, to invalidate the previous report.
      loader.addProperties(properties);
      bindOutputDirectory(binder, loader.createProperties());
    }
    return loader.createProperties();
  }

  private void bindOutputDirectory(OptionBinder binder, JmeterProperties jmeterProperties) {
    if (outputDirectory == null) {
      jmeterProperties.bindOutputDirectory(binder);
    } else {
      binder.setValues(
          "--output", List.of(new OptionValue(outputDirectory.toString(), "--reportoutputfolder")));
    }
  }

  private @Nullable Path findHomeDirectory() {
    if (homeDirectory == null) {
      String jmeterHome = System.getenv("JMETER_HOME");
      return jmeterHome == null || jmeterHome.isBlank() ? null : Path.of(jmeterHome);
    }
    if (!Files.isDirectory(homeDirectory)) {
      throw OptionConverters.createInvalidValueException(
          "--homedir", homeDirectory.toString(), "the directory of a JMeter installation");
    }
    return homeDirectory;
  }
}
