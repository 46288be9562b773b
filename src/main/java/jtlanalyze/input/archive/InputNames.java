package jtlanalyze.input.archive;

import java.util.Set;
import java.util.regex.Pattern;

/** What the name of a file or archive entry indicates. Formats are detected from content. */
public final class InputNames {
  private static final String COMPRESSION_SUFFIX = "\\.(?:gz|bz2|xz|zstd?|lz4|lzma|lz|br|z)";
  private static final String OPTIONAL_SUFFIXES = "(?:" + COMPRESSION_SUFFIX + "){0,3}";

  private static final Pattern RESULT_PATTERN = compileSuffixPattern("\\.jtl");
  private static final Pattern DATA_PATTERN = compileSuffixPattern("\\.(?:csv|tsv|xml)");
  private static final Pattern LOG_PATTERN = compileSuffixPattern("\\.log(?:[.-][\\d.-]+)?");
  private static final Pattern COMPRESSED_PATTERN = compileSuffixPattern(COMPRESSION_SUFFIX);
  private static final Pattern ARCHIVE_PATTERN =
      compileSuffixPattern("\\.(?:zip|tar|t[gx]z|tbz2?|tzst|7z|rar)");
  private static final Pattern ZIP_DOCUMENT_PATTERN =
      compileSuffixPattern("\\.(?:[jwe]ar|apk|whl|nupkg|xlsx|docx|pptx|od[stp])");
  private static final Pattern ERROR_FILE_PATTERN = compileTaurusPattern("error");
  private static final Pattern TRACE_FILE_PATTERN = compileTaurusPattern("trace");
  private static final Set<String> METADATA_DIRECTORY_NAMES = Set.of(".git", "__MACOSX");

  private InputNames() {}

  public static boolean isResultFile(String name) {
    return RESULT_PATTERN.matcher(name).matches();
  }

  /** Returns whether {@code name} has an extension that results share with other data. */
  public static boolean isDataFile(String name) {
    return DATA_PATTERN.matcher(name).matches();
  }

  public static boolean isLog(String name) {
    return LOG_PATTERN.matcher(name).matches();
  }

  /** Returns whether {@code name} is that of Taurus's file of failed samples. */
  public static boolean isErrorFile(String name) {
    return ERROR_FILE_PATTERN.matcher(name).matches();
  }

  /** Returns whether {@code name} is that of a file in which Taurus repeats samples. */
  public static boolean isErrorOrTraceFile(String name) {
    return isErrorFile(name) || TRACE_FILE_PATTERN.matcher(name).matches();
  }

  /** Returns {@code name} up to and including its last directory or archive separator. */
  public static String getDirectory(String name) {
    int separatorIndex =
        Math.max(name.lastIndexOf('!'), Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')));
    return name.substring(0, separatorIndex + 1);
  }

  /** Returns whether a file with this name must be readable for the results to be complete. */
  public static boolean isRequired(String name) {
    return isResultFile(name) || isArchive(name) || (isCompressed(name) && !isLog(name));
  }

  /** Returns {@code name} without its directory and digits, which gen1.csv and gen2.csv share. */
  public static String getSeriesName(String name) {
    return name.substring(getDirectory(name).length()).replaceAll("\\d", "");
  }

  static boolean isArchive(String name) {
    return ARCHIVE_PATTERN.matcher(name).matches();
  }

  static boolean isCompressed(String name) {
    return COMPRESSED_PATTERN.matcher(name).matches();
  }

  /** Returns whether {@code name} has a file type that uses zip but contains no CI artifacts. */
  static boolean isZipDocument(String name) {
    return ZIP_DOCUMENT_PATTERN.matcher(name).matches();
  }

  static boolean isMetadataDirectory(String directoryName) {
    return METADATA_DIRECTORY_NAMES.contains(directoryName);
  }

  private static Pattern compileSuffixPattern(String suffixRegex) {
    return Pattern.compile("(?is).*" + suffixRegex + OPTIONAL_SUFFIXES);
  }

  private static Pattern compileTaurusPattern(String baseName) {
    return Pattern.compile(
        "(?s)(?:.*[/\\\\!])?" + baseName + "(?:-\\d+)?\\.jtl" + OPTIONAL_SUFFIXES);
  }
}
