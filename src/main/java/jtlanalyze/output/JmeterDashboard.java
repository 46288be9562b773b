package jtlanalyze.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognizes the files of the HTML dashboard that {@code jmeter -g} writes. */
final class JmeterDashboard {
  private static final String THEME_DIRECTORY = "sbadmin2-1.0.7/";
  private static final int MAX_HEAD_BYTES = 16 * 1024;
  private static final int MAX_DEPTH = 7;

  private static final Pattern FILE_PATTERN =
      Pattern.compile(
          """
          index\\.html | statistics\\.json
          | content/css/(dashboard|legends|theme\\.blue|jquery-ui(\\.theme|\\.structure)?(\\.min)?)\\.css
          | content/js/(curvedLines|customGraph|dashboard(-commons)?|graph|hashtable|jquery-ui(\\.min)?
              |jquery\\.(cookie|flot\\.stack|numberformatter-1\\.2\\.3\\.min|tablesorter\\.min))\\.js
          | content/pages/((CustomsGraphs|OverTime|ResponseTimes|Throughput)\\.html|icon-apache\\.png)
          | sbadmin2-1\\.0\\.7/(README\\.md|bower\\.json|dist/(css|js)/sb-admin-2\\.(css|js)
              |less/(sb-admin-2|variables|mixins)\\.less
              |bower_components/(bootstrap|flot(-axislabels|\\.tooltip)?|font-awesome|jquery|metisMenu)/.+)
          """,
          Pattern.COMMENTS);

  private JmeterDashboard() {}

  static boolean isPresent(Path directory) throws IOException {
    Path indexFile = directory.resolve("index.html");
    if (!Files.isRegularFile(indexFile, NOFOLLOW_LINKS)
        || !Files.isRegularFile(directory.resolve("content/js/dashboard.js"))) {
      return false;
    }
    try (InputStream in = Files.newInputStream(indexFile)) {
      return new String(in.readNBytes(MAX_HEAD_BYTES), ISO_8859_1).contains(THEME_DIRECTORY);
    }
  }

  /** Returns the relative paths of the dashboard's files; empty if there is no dashboard. */
  static Set<String> listFiles(Path directory) throws IOException {
    if (!isPresent(directory)) {
      return Set.of();
    }
    Path realDirectory = directory.toRealPath();
    try (Stream<Path> files =
        Files.find(realDirectory, MAX_DEPTH, (file, attributes) -> attributes.isRegularFile())) {
      return files
          .map(file -> realDirectory.relativize(file).toString().replace(File.separatorChar, '/'))
          .filter(FILE_PATTERN.asMatchPredicate())
          .collect(toSet());
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
