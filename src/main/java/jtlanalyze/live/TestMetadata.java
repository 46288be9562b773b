package jtlanalyze.live;

import java.util.Set;
import jtlanalyze.model.LabelKey;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleOrigin;
import jtlanalyze.model.TestRuns;
import org.jspecify.annotations.Nullable;

/** Metadata of an entire test. For a running test, each value can change between calls. */
interface TestMetadata {
  /** Returns the exclusive upper bound of the label IDs. */
  int getLabelCount();

  /** Returns null if {@code labelId} is filtered out. Several IDs can map to the same label. */
  @Nullable LabelKey getLabel(int labelId);

  /** See {@link SampleOrigin#getGeneratorKey}. */
  String getGeneratorKey(int originId);

  Set<SampleField> getColumns();

  TestRuns getRuns();
}
