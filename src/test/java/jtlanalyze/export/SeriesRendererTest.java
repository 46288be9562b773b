package jtlanalyze.export;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SeriesRendererTest {
  @Test
  void escapesTagDelimiters() {
    assertThat(SeriesRenderer.escapeTagValue("GET /a?b=1,2%20")).isEqualTo("GET\\ /a?b\\=1\\,2%20");
  }

  @Test
  void percentEncodesCharactersInvalidInTags() {
    assertThat(SeriesRenderer.escapeTagValue("a\n##[b]\\")).isEqualTo("a%0A%23#[b]%5C");
    assertThat(SeriesRenderer.escapeTagValue("a%0A")).isEqualTo("a%250A");
  }
}
