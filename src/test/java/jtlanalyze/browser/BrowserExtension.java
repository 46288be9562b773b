package jtlanalyze.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Injects one {@link HeadlessBrowser} into all test classes, and fails a test on a script error.
 */
final class BrowserExtension implements ParameterResolver, AfterEachCallback {
  /** Skips the test if none of {@code names} is on the PATH, unless browser.required is true. */
  static File findExecutable(String... names) {
    Optional<File> executable =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(directory -> Arrays.stream(names).map(name -> new File(directory, name)))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(executable.isPresent() || Boolean.getBoolean("browser.required"), "no " + names[0]);
    assertThat(executable).as(names[0] + " on the PATH").isPresent();
    return executable.orElseThrow();
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == HeadlessBrowser.class;
  }

  @Override
  public HeadlessBrowser resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return getBrowser(context);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    assertThat(getBrowser(context).drainConsoleErrors()).isEmpty();
  }

  private static HeadlessBrowser getBrowser(ExtensionContext context) {
    File chromium = findExecutable("chromium", "chromium-browser", "google-chrome");
    File chromedriver = findExecutable("chromedriver");
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(
            HeadlessBrowser.class,
            unused -> new HeadlessBrowser(chromium, chromedriver),
            HeadlessBrowser.class);
  }
}
