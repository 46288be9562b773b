package jtlanalyze.model;

import org.jspecify.annotations.Nullable;

/** The key of a label table row. A request and a transaction with equal names are distinct. */
public record LabelKey(String name, LabelKind kind) implements Comparable<LabelKey> {
  @Override
  public int compareTo(LabelKey other) {
    int nameComparison = name.compareTo(other.name);
    return nameComparison != 0 ? nameComparison : kind.compareTo(other.kind);
  }

  // Explicit, because the generated record methods take tens of milliseconds on first use.

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LabelKey label && compareTo(label) == 0;
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 4 + kind.ordinal();
  }
}
