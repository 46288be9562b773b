package jtlanalyze.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.StandardOpenOption;

/**
 * Enables AWT to render with the bundled fonts on a Unix system that has no fonts, where its font
 * manager otherwise fails to initialize. It also skips AWT's slow query of fontconfig.
 */
final class FontConfiguration {
  private static final String PROPERTY_NAME = "sun.awt.fontconfig";

  /** Maps no logical font. Names no file, since AWT would read its path as Latin-1. */
  private static final String CONTENT = "version=1\nsequence.allfonts=default\n";

  private FontConfiguration() {}

  /** Sets a system property, so only the main method may call this. */
  static void installConfiguration() {
    if (System.getProperty(PROPERTY_NAME) != null
        || System.getProperty("os.name", "").startsWith("Windows")
        || System.getProperty("os.name", "").startsWith("Mac")) {
      return;
    }
    // Avoids createTempFile: seeding its SecureRandom would slow the start of every command.
    File file =
        new File(
            System.getProperty("java.io.tmpdir"),
            "jtl-analyze-fonts-" + System.nanoTime() + ".properties");
    try {
      Files.write(file.toPath(), CONTENT.getBytes(US_ASCII), StandardOpenOption.CREATE_NEW);
    } catch (IOException | InvalidPathException e) {
      // Only chart rendering requires the directory, and it reports the failure.
      return;
    }
    file.deleteOnExit();
    System.setProperty(PROPERTY_NAME, file.getPath());
  }
}
