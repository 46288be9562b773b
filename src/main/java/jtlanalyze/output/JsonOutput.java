package jtlanalyze.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jtlanalyze.model.ReportMetadata;
import jtlanalyze.text.TextSanitizer;
import org.jspecify.annotations.Nullable;

/**
 * Writes all JSON output. NaN and infinity become null, and control characters and CI runner
 * commands are escaped.
 */
public final class JsonOutput {
  /** Above this object count, each is written on one line: indentation adds a third. */
  private static final int MAX_INDENTED_OBJECT_COUNT = 10_000;

  private static final JsonFactory JSON_FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build()
          .setCharacterEscapes(new ControlEscapes("\u007f"));

  /** Writes the fields of an object. */
  @FunctionalInterface
  public interface FieldWriter {
    void writeTo(JsonGenerator json) throws IOException;
  }

  /** Writes the object fields of one array element. */
  @FunctionalInterface
  public interface ItemFieldWriter<T> {
    void write(T item) throws IOException;
  }

  private JsonOutput() {}

  /** Renders an indented object. */
  public static TextContent renderIndented(FieldWriter fieldWriter) {
    return renderObject(fieldWriter, json -> json.setPrettyPrinter(createPrettyPrinter()));
  }

  /** Renders an object on one line. */
  public static TextContent renderLine(FieldWriter fieldWriter) {
    return renderObject(fieldWriter, json -> {});
  }

  /**
   * Renders an object on one line in ASCII, with markup characters escaped, so that it is safe in
   * an inline or external script of any charset.
   */
  public static TextContent renderScriptSafeLine(FieldWriter fieldWriter) {
    return renderObject(
        fieldWriter,
        json ->
            json.setCharacterEscapes(new ControlEscapes("\u007f<>&"))
                .setHighestNonEscapedChar(127));
  }

  public static void writeObject(JsonGenerator json, String fieldName, FieldWriter fieldWriter)
      throws IOException {
    json.writeObjectFieldStart(fieldName);
    fieldWriter.writeTo(json);
    json.writeEndObject();
  }

  public static <T> void writeObjectArray(
      JsonGenerator json, String fieldName, Iterable<T> items, ItemFieldWriter<T> fieldWriter)
      throws IOException {
    json.writeArrayFieldStart(fieldName);
    for (T item : items) {
      json.writeStartObject();
      fieldWriter.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /**
   * Writes the fields of one of {@code objectCount} similar objects, on one line if there are very
   * many.
   */
  public static void writeRepeatedFields(
      JsonGenerator json, int objectCount, FieldWriter fieldWriter) throws IOException {
    PrettyPrinter printer = json.getPrettyPrinter();
    json.setPrettyPrinter(objectCount > MAX_INDENTED_OBJECT_COUNT ? null : printer);
    fieldWriter.writeTo(json);
    json.setPrettyPrinter(printer);
  }

  public static void writeStringArray(JsonGenerator json, String fieldName, List<String> values)
      throws IOException {
    json.writeFieldName(fieldName);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  public static void writeMetadata(JsonGenerator json, ReportMetadata metadata) throws IOException {
    json.writeObjectFieldStart("meta");
    for (Map.Entry<String, String> entry : metadata.valuesByKey().entrySet()) {
      json.writeStringField(entry.getKey(), entry.getValue());
    }
    json.writeEndObject();
  }

  public static void writeNumber(JsonGenerator json, String fieldName, double value)
      throws IOException {
    json.writeFieldName(fieldName);
    writeNumber(json, value);
  }

  public static void writeNumber(JsonGenerator json, double value) throws IOException {
    if (!Double.isFinite(value)) {
      json.writeNull();
    } else if (value == (double) (long) value) {
      json.writeNumber((long) value);
    } else {
      json.writeNumber(value);
    }
  }

  private static DefaultPrettyPrinter createPrettyPrinter() {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    return new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n"));
  }

  private static TextContent renderObject(
      FieldWriter fieldWriter, Consumer<JsonGenerator> configurer) {
    return out -> {
      try (JsonGenerator json = JSON_FACTORY.createGenerator(new HashEscapingWriter(out))) {
        configurer.accept(json);
        json.writeStartObject();
        fieldWriter.writeTo(json);
        json.writeEndObject();
        json.writeRaw('\n');
      }
    };
  }

  /** Escapes non-ASCII control characters, which JSON permits but a terminal would interpret. */
  private static final class ControlEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    private final int[] asciiEscapeCodes = standardAsciiEscapesForJSON();

    ControlEscapes(String additionalEscapedChars) {
      additionalEscapedChars.chars().forEach(c -> asciiEscapeCodes[c] = ESCAPE_STANDARD);
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return asciiEscapeCodes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return TextSanitizer.isControlCharacter(c)
          ? new SerializedString("\\u" + HexFormat.of().toHexDigits((char) c))
          : null;
    }
  }
}
