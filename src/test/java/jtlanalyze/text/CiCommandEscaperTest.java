package jtlanalyze.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CiCommandEscaperTest {
  static Stream<Arguments> listCommands() {
    return Stream.of(
        arguments("::error::x", "\\::error::x"),
        arguments("a\n  ::error::x\n::debug::y", "a\n \\::error::x\n\\::debug::y"),
        arguments("\t\u00a0::error::x", "\t\u00a0\\::error::x"),
        arguments("\u200b:\u00ad:error::x", "\u200b\\:\u00ad:error::x"),
        arguments("a ##[error]x", "a ##\\[error]x"),
        arguments("a###vso[task.complete]", "a###vso\\[task.complete]"),
        arguments("#\u200b#v\u200dso[a.b]", "#\u200b#v\u200dso\\[a.b]"),
        arguments("##teamcity[a] ##teamcity[b]", "##teamcity\\[a] ##teamcity\\[b]"));
  }

  @ParameterizedTest
  @MethodSource("listCommands")
  void escapesEachCommandOnce(String text, String expected) {
    assertThat(TextSanitizer.sanitizeMultiline(text)).isEqualTo(expected);
    assertThat(TextSanitizer.sanitizeMultiline(expected)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "\n", "Cart::add", "商品::详情", "http://[::1]/", "#1 [tx]", "## [tx]", ":\n:"})
  void preservesOtherText(String text) {
    assertThat(TextSanitizer.sanitizeMultiline(text)).isEqualTo(text);
  }
}
