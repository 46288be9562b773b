package jtlanalyze.bench.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import jtlanalyze.bench.Benchmark;
import jtlanalyze.bench.Case;
import jtlanalyze.diagnostic.UserException;
import org.jspecify.annotations.Nullable;

/** Finds benchmarks in class directories and jars, without initializing the classes. */
final class BenchmarkScanner {
  private static final String CLASS_FILE_SUFFIX = ".class";
  private static final String API_PACKAGE_PATH =
      Case.class.getPackageName().replace('.', '/') + "/";

  /**
   * A method annotated with {@code @Benchmark}.
   *
   * @param validationError the reason it cannot be run, or null if it is valid
   */
  record DiscoveredBenchmark(BenchmarkParameters parameters, @Nullable String validationError) {}

  private final ClassLoader loader;
  private final Consumer<String> warningHandler;
  private final Map<String, List<DiscoveredBenchmark>> benchmarksByClass = new TreeMap<>();

  private BenchmarkScanner(ClassLoader loader, Consumer<String> warningHandler) {
    this.loader = loader;
    this.warningHandler = warningHandler;
  }

  /** Returns the benchmarks in {@code roots}, sorted by class name, then by method name. */
  static List<DiscoveredBenchmark> findBenchmarks(
      List<Path> roots, ClassPath classPath, Consumer<String> warningHandler) throws IOException {
    try (var loader = classPath.createClassLoader()) {
      BenchmarkScanner scanner = new BenchmarkScanner(loader, warningHandler);
      for (Path root : roots) {
        if (Files.isDirectory(root)) {
          scanner.scanDirectory(root);
        } else {
          scanner.scanJar(root);
        }
      }
      return scanner.benchmarksByClass.values().stream().flatMap(List::stream).toList();
    }
  }

  /** Returns the sorted regular files under {@code root} whose names end with {@code suffix}. */
  static List<Path> findFilesWithSuffix(String suffix, Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(suffix) && Files.isRegularFile(file))
          .filter(file -> !file.endsWith("module-info" + suffix))
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw new UserException("cannot list the files in " + root, requireNonNull(e.getCause()));
    }
  }

  private void scanJar(Path file) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(file)) {
      scanDirectory(jar.getPath("/"));
    } catch (ProviderNotFoundException | ZipException e) {
      throw new UserException(
          file + " is not a jar, a .java file or a directory of classes or sources.");
    }
  }

  private void scanDirectory(Path root) throws IOException {
    for (Path file : findFilesWithSuffix(CLASS_FILE_SUFFIX, root)) {
      String relativePath = root.relativize(file).toString().replace(File.separatorChar, '/');
      String className =
          relativePath
              .substring(0, relativePath.length() - CLASS_FILE_SUFFIX.length())
              .replace('/', '.');
      if (!className.startsWith("META-INF.") && !benchmarksByClass.containsKey(className)) {
        benchmarksByClass.put(className, inspectClass(className, file));
      }
    }
  }

  private List<DiscoveredBenchmark> inspectClass(String className, Path file) throws IOException {
    boolean isCase = false;
    try {
      Class<?> type = Class.forName(className, false, loader);
      isCase = Case.class.isAssignableFrom(type);
      if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass()) {
        return List.of();
      }
      if (isCase) {
        return findAnnotatedMethods(type).values().stream()
            .map(method -> createDiscoveredBenchmark(type, method))
            .toList();
      }
      if (hasApiReference(file) && !findAnnotatedMethods(type).isEmpty()) {
        warningHandler.accept(className + " has @Benchmark methods, but does not implement Case.");
      }
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      // Ignore classes without benchmarks: they often fail to load an optional dependency.
      if (isCase || hasApiReference(file)) {
        throw new UserException("cannot load " + className + ": " + e + getLoadErrorHint(e));
      }
    }
    return List.of();
  }

  private static String getLoadErrorHint(Throwable error) {
    if (String.valueOf(error.getMessage()).contains("wrong name")) {
      return "\nPass the root directory of its package hierarchy.";
    }
    return error instanceof NoClassDefFoundError ? "\n" + ClassPath.MISSING_CLASS_HINT : "";
  }

  private static boolean hasApiReference(Path classFile) throws IOException {
    return Files.readString(classFile, ISO_8859_1).contains(API_PACKAGE_PATH);
  }

  /**
   * Returns declared and inherited benchmark methods by signature; the most derived one is used.
   */
  private static Map<String, Method> findAnnotatedMethods(Class<?> type) {
    Map<String, Method> methods = new TreeMap<>();
    for (Class<?> superinterface : type.getInterfaces()) {
      methods.putAll(findAnnotatedMethods(superinterface));
    }
    if (type.getSuperclass() != null) {
      methods.putAll(findAnnotatedMethods(type.getSuperclass()));
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.isAnnotationPresent(Benchmark.class) && !method.isBridge()) {
        methods.put(method.getName() + " " + Arrays.toString(method.getParameterTypes()), method);
      }
    }
    return methods;
  }

  private static DiscoveredBenchmark createDiscoveredBenchmark(Class<?> type, Method method) {
    BenchmarkParameters parameters = BenchmarkParameters.of(type, method);
    return new DiscoveredBenchmark(parameters, findValidationError(type, method, parameters));
  }

  private static @Nullable String findValidationError(
      Class<?> type, Method method, BenchmarkParameters parameters) {
    if (method.getParameterCount() > 0) {
      return "a benchmark method must have no parameters. Store its input in a field.";
    }
    if (!Modifier.isStatic(method.getModifiers())
        && Arrays.stream(type.getDeclaredConstructors())
            .allMatch(constructor -> constructor.getParameterCount() > 0)) {
      return "its class must have a no-argument constructor, and must be static if it is nested.";
    }
    if (parameters.iterationCount() < 1 || parameters.groupCount() < 1) {
      return "@Measurement requires iterations >= 1 and group >= 1, found iterations = "
          + parameters.iterationCount()
          + " and group = "
          + parameters.groupCount()
          + ".";
    }
    return requireNonNullElse(parameters.warmUpCount(), 0) < 0
        ? "@WarmUp requires iterations >= 0, found " + parameters.warmUpCount() + "."
        : null;
  }
}
