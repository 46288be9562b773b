package jtlanalyze.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdReplacerTest {
  @ParameterizedTest
  @CsvSource({
    "/item/17, /item/{id}",
    "GET /a/1/b/22/ page, GET /a/{id}/b/{id}/ page",
    "/o/123e4567-e89b-12d3-a456-426614174000/pay, /o/{id}/pay",
    "/o/12345678-1234-1234-1234-426614174000-1, /o/{id}-1",
    "/commit/a1b2c3d, /commit/{id}",
    "/blob/DEADBEEF, /blob/{id}",
    "/img/42.png, /img/{id}.png",
    "/item/17-0, /item/{id}-0",
    "/item/17-2-0, /item/{id}-2-0",
    "/find?id=5&sort=asc&page=12-1, /find?id={id}&sort=asc&page={id}-1",
    "http://10.0.0.1:8080/v2/7, http://10.0.0.1:8080/v2/{id}"
  })
  void replacesIdsAndKeepsSubResultSuffix(String label, String expectedLabel) {
    assertThat(IdReplacer.replaceIds(label)).isEqualTo(expectedLabel);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "/",
        "Step 2",
        "Home-1",
        "size=5",
        "/api/v2/b2b/facade",
        "/v/1.2/x",
        "/2fa",
        "/day/2024-10-30",
        "/7-eleven"
      })
  void keepsLabelWithoutId(String label) {
    assertThat(IdReplacer.replaceIds(label)).isEqualTo(label);
  }
}
