package jtlanalyze.chart.png;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FontCacheTest {
  @Test
  void reusesCompleteFileAndReplacesTruncatedFile(@TempDir Path source, @TempDir Path cache)
      throws IOException {
    URL resource = Files.writeString(source.resolve("a.ttf"), "font").toUri().toURL();
    Path file = FontCache.extractResource(resource, cache);
    assertThat(file).hasContent("font");

    Files.writeString(file, "same");
    assertThat(FontCache.extractResource(resource, cache)).hasContent("same");

    Files.writeString(file, "f");
    assertThat(FontCache.extractResource(resource, cache)).hasContent("font");
    assertThat(cache.toFile().list()).containsExactly("4-a.ttf");
  }
}
