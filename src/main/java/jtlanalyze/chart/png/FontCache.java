package jtlanalyze.chart.png;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Keeps the bundled fonts as files. AWT reads only files, and extracting 10 MB takes 70 ms. */
final class FontCache {
  /** The system property in which the launcher passes its cache directory. */
  static final String DIRECTORY_PROPERTY = "jtlanalyze.cacheDirectory";

  private FontCache() {}

  /** Returns the copy of {@code resource} in {@code directory}, and writes it if it is missing. */
  static Path extractResource(URL resource, Path directory) throws IOException {
    URLConnection connection = resource.openConnection();
    try (InputStream in = connection.getInputStream()) {
      // The size in the name distinguishes the versions of a font.
      long size = connection.getContentLengthLong();
      String urlPath = resource.getPath();
      Path file = directory.resolve(size + "-" + urlPath.substring(urlPath.lastIndexOf('/') + 1));
      if (!Files.isRegularFile(file) || Files.size(file) != size) {
        // A concurrent run must not read a partial file.
        Path temporaryFile = directory.resolve(System.nanoTime() + ".tmp");
        try {
          Files.copy(in, temporaryFile);
          Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
          Files.deleteIfExists(temporaryFile);
        }
      }
      return file;
    }
  }
}
