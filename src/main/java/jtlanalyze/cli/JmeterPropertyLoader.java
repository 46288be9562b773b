package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;

/** Merges JMeter properties from several sources. A later source overrides an earlier one. */
final class JmeterPropertyLoader {
  /** The name of the default file, and of the property that names it. */
  private static final String USER_PROPERTIES = "user.properties";

  /** The defaults of a JMeter installation. They are not user settings and override no option. */
  private static final Map<String, String> JMETER_DEFAULTS =
      Map.ofEntries(
          Map.entry(JmeterProperties.REPORT_PREFIX + "overall_granularity", "60000"),
          Map.entry(JmeterProperties.REPORT_PREFIX + "apdex_satisfied_threshold", "500"),
          Map.entry(JmeterProperties.REPORT_PREFIX + "apdex_tolerated_threshold", "1500"),
          Map.entry("sampleresult.timestamp.start", "true"));

  private final Map<String, String> properties = new TreeMap<>();
  private final Map<String, String> installationProperties = new HashMap<>();
  private final Map<String, String> systemProperties = new HashMap<>();

  /**
   * Loads the files that JMeter loads on startup, and returns those that no option names and that
   * contain a report setting.
   *
   * @param homeDirectory JMeter's installation directory; null if unknown
   * @param mainFiles the values of -p, which replace jmeter.properties
   */
  List<Path> loadStartupFiles(
      Path workingDirectory, @Nullable Path homeDirectory, List<Path> mainFiles) {
    List<Path> searchDirectories = new ArrayList<>(List.of(workingDirectory));
    List<Path> implicitFiles = new ArrayList<>();
    if (homeDirectory != null) {
      Path binDirectory = homeDirectory.resolve("bin");
      searchDirectories.add(binDirectory);
      loadInstallationFile(binDirectory.resolve("reportgenerator.properties"), implicitFiles);
      if (mainFiles.isEmpty()) {
        loadInstallationFile(binDirectory.resolve("jmeter.properties"), implicitFiles);
      }
    }
    mainFiles.forEach(this::loadFile);
    String userFileName =
        mainFiles.isEmpty()
            ? installationProperties.getOrDefault(USER_PROPERTIES, USER_PROPERTIES)
            : properties.getOrDefault(USER_PROPERTIES, "");
    searchDirectories.stream()
        .map(directory -> directory.resolve(userFileName))
        .filter(Files::isRegularFile)
        .findFirst()
        .ifPresent(
            file -> {
              Map<String, String> fileProperties = readFile(file);
              addProperties(fileProperties);
              if (JmeterProperties.hasSupportedProperty(fileProperties)) {
                implicitFiles.add(file);
              }
            });
    return implicitFiles;
  }

  void loadFile(Path file) {
    addProperties(readFile(file));
  }

  /** Adds {@code newProperties}. An empty value unsets a property. */
  void addProperties(Map<String, String> newProperties) {
    properties.putAll(newProperties);
  }

  void loadSystemProperties(Path file) {
    addSystemProperties(readFile(file));
  }

  /**
   * JMeter falls back to system properties, but its report generator only for {@code outputdir}.
   */
  void addSystemProperties(Map<String, String> newProperties) {
    systemProperties.putAll(newProperties);
    systemProperties
        .keySet()
        .removeIf(
            name ->
                name.startsWith(JmeterProperties.REPORT_PREFIX)
                    && !name.equals(JmeterProperties.OUTPUT_DIRECTORY));
  }

  JmeterProperties createProperties() {
    Map<String, String> mergedProperties = new TreeMap<>();
    Stream.of(systemProperties, installationProperties, properties)
        .forEach(mergedProperties::putAll);
    mergedProperties.values().removeIf(String::isEmpty);
    return new JmeterProperties(mergedProperties, List.copyOf(properties.keySet()));
  }

  private void loadInstallationFile(Path file, List<Path> implicitFiles) {
    if (Files.isRegularFile(file)) {
      Map<String, String> fileProperties = readFile(file);
      fileProperties.entrySet().removeAll(JMETER_DEFAULTS.entrySet());
      installationProperties.putAll(fileProperties);
      if (JmeterProperties.hasSupportedProperty(fileProperties)) {
        implicitFiles.add(file);
      }
    }
  }

  private static Map<String, String> readFile(Path file) {
    Properties parsedProperties = new Properties();
    try {
      parsedProperties.load(new StringReader(decodeText(Files.readAllBytes(file))));
    } catch (IOException e) {
      throw new UserException("cannot read " + file, e);
    } catch (IllegalArgumentException e) {
      throw new UserException(file + " is not a valid properties file: " + e.getMessage());
    }
    Map<String, String> fileProperties = new HashMap<>();
    parsedProperties
        .stringPropertyNames()
        .forEach(name -> fileProperties.put(name, parsedProperties.getProperty(name).strip()));
    return fileProperties;
  }

  /** Decodes UTF-8 if {@code bytes} are valid UTF-8, and otherwise Latin-1, which JMeter uses. */
  private static String decodeText(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replace("\uFEFF", "");
    } catch (CharacterCodingException e) {
      return new String(bytes, ISO_8859_1);
    }
  }
}
