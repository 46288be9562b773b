package jtlanalyze.bench.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import jtlanalyze.diagnostic.UserException;

/** Compiles benchmark source files. Loading this class requires the JDK's compiler API. */
final class SourceCompiler {
  private SourceCompiler() {}

  static void compileSources(Collection<Path> sources, ClassPath classPath, Path outputDirectory)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var diagnostics = new DiagnosticCollector<JavaFileObject>();
    List<String> options =
        List.of("-proc:none", "-cp", classPath.toArgument(), "-d", outputDirectory.toString());
    try (var fileManager = javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
      var compilationUnits = fileManager.getJavaFileObjectsFromPaths(sources);
      javac
          .getTask(Writer.nullWriter(), fileManager, diagnostics, options, null, compilationUnits)
          .call();
    }
    var errors =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .toList();
    if (!errors.isEmpty()) {
      throw new UserException(formatCompileError(errors.get(0), errors.size()));
    }
  }

  private static String formatCompileError(
      Diagnostic<? extends JavaFileObject> firstError, int errorCount) {
    String location =
        firstError.getSource() == null
            ? "the benchmarks"
            : firstError.getSource().getName() + ":" + firstError.getLineNumber();
    String message =
        firstError.getMessage(Locale.ROOT).replaceAll("\\R", ";").replaceAll(" +", " ");
    boolean isMissingDependency =
        firstError.getCode().matches(".*(doesnt\\.exist|cant\\.access).*");
    return ("cannot compile " + location + ": " + message)
        + (errorCount > 1 ? " (the first of " + errorCount + " errors)" : "")
        + (isMissingDependency ? "\n" + ClassPath.MISSING_CLASS_HINT : "");
  }
}
