package jtlanalyze.bench.runner;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jtlanalyze.bench.Case;
import jtlanalyze.diagnostic.UserException;

/** The class path of the benchmarks and the code under test. */
record ClassPath(List<Path> entries) {
  static final String MISSING_CLASS_HINT = "Add the missing dependency to --classpath.";

  /**
   * Concatenates {@code roots} and the entries of {@code classPaths}, which use the syntax of
   * {@code java -cp}: dir/* expands to all jars in dir.
   */
  static ClassPath of(List<Path> roots, List<String> classPaths) throws IOException {
    List<Path> entries = new ArrayList<>(roots);
    for (String classPath : classPaths) {
      for (String entry : classPath.split(File.pathSeparator, -1)) {
        if (entry.endsWith("*")) {
          try (Stream<Path> files =
              Files.list(requireExistingPath(entry.replaceFirst("\\*$", "")))) {
            files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(entries::add);
          }
        } else if (!entry.isEmpty()) {
          entries.add(requireExistingPath(entry));
        }
      }
    }
    // Added last, so that the user's version of a library takes precedence over the bundled one.
    entries.add(getApplicationCodePath());
    return new ClassPath(entries);
  }

  static Path requireExistingPath(String name) {
    Path path = Path.of(name);
    if (!Files.exists(path)) {
      throw new UserException("cannot read " + name, new NoSuchFileException(name));
    }
    return path;
  }

  String toArgument() {
    return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  URLClassLoader createClassLoader() throws IOException {
    URL[] urls = new URL[entries.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = entries.get(i).toUri().toURL();
    }
    return new URLClassLoader(urls, Case.class.getClassLoader());
  }

  private static Path getApplicationCodePath() throws IOException {
    try {
      return Path.of(Case.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
