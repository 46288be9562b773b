package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class XmlBoundaryFinderTest {
  private final XmlBoundaryFinder finder = new XmlBoundaryFinder();

  @Test
  void stopsGrowingBlocksWhileNoSampleStartIsFound() {
    String indentedSample = "\n  <sample t='1'/>";
    assertThat(findSplitOffset(indentedSample)).isZero();
    assertThat(findSplitOffset(indentedSample.repeat(100_000))).isPositive();
    assertThat(findSplitOffset(indentedSample + "商")).isEqualTo(indentedSample.length());

    assertThat(findSplitOffset("x\n<sample t='1'/>")).isEqualTo(2);
    assertThat(findSplitOffset(indentedSample)).isZero();
  }

  private int findSplitOffset(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return finder.findSplitOffset(bytes, bytes.length);
  }
}
