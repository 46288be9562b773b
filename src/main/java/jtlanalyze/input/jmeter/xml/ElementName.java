package jtlanalyze.input.jmeter.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jtlanalyze.input.jmeter.xml.IrregularXmlException.requireRegular;

import java.util.regex.Pattern;
import jtlanalyze.input.csv.ByteSlice;

/** The meaning of an element name in a {@link RegularBlock}. */
record ElementName(Type type, XmlLiteral endTag) {
  enum Type {
    SAMPLE,
    URL,
    FAILURE_MESSAGE,
    IGNORED
  }

  private static final Pattern NAME_PATTERN = Pattern.compile("[A-Za-z_][\\w.-]{0,200}");

  /** The other names that {@link XmlRecoveryReader} treats as samples or as the root. */
  private static final Pattern RESERVED_PREFIX_PATTERN =
      Pattern.compile("httpSample|statSample|sampleResult|testResults");

  static ElementName parse(ByteSlice nameBytes) {
    String name = decodeName(nameBytes);
    Type type =
        switch (name) {
          case "httpSample", "sample" -> Type.SAMPLE;
          case "java.net.URL" -> Type.URL;
          case "failureMessage" -> Type.FAILURE_MESSAGE;
          default -> Type.IGNORED;
        };
    requireRegular(
        type != Type.IGNORED
            || !(PluginElements.isPluginClass(name)
                || RESERVED_PREFIX_PATTERN.matcher(name).lookingAt()));
    return new ElementName(type, new XmlLiteral("</" + name + ">"));
  }

  /** Validates and returns the name of an element or attribute. */
  static String decodeName(ByteSlice nameBytes) {
    String name =
        new String(nameBytes.bytes, nameBytes.startOffset, nameBytes.length(), ISO_8859_1);
    requireRegular(NAME_PATTERN.matcher(name).matches());
    return name;
  }
}
