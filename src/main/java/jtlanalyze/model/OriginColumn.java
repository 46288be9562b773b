package jtlanalyze.model;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column that is derived from the {@link SampleOrigin}, and that no file has to contain. */
public enum OriginColumn {
  FILE,
  GENERATOR;

  /** Returns the column whose {@link #toString} is {@code name}, or null. */
  public static @Nullable OriginColumn findByName(String name) {
    return Stream.of(values())
        .filter(column -> column.toString().equals(name))
        .findAny()
        .orElse(null);
  }

  public String getValue(SampleOrigin origin) {
    return this == FILE ? origin.fileName() : origin.getGeneratorName();
  }

  /** Returns the name that options use. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
