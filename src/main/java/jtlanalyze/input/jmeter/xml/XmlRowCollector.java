package jtlanalyze.input.jmeter.xml;

import static jtlanalyze.input.jmeter.xml.IrregularXmlException.requireRegular;

import java.util.List;
import java.util.Set;
import jtlanalyze.input.csv.ByteBlock;
import jtlanalyze.input.csv.ByteSlice;
import jtlanalyze.input.csv.ByteSliceCache;
import jtlanalyze.input.csv.FieldTable;
import jtlanalyze.input.jmeter.decoding.DecodedRows;
import jtlanalyze.input.jmeter.decoding.SampleDecoder;
import jtlanalyze.model.SampleColumns;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleRole;

/**
 * Collects the closed samples of a block in a table, and decodes them. It is the equivalent of
 * {@link XmlSampleStack} for a {@link RegularBlock}. Performance-critical; not thread-safe.
 */
final class XmlRowCollector {
  private final SampleDecoder decoder;
  private final FieldTable table = new FieldTable();
  private final boolean[] isNestedInRequest = new boolean[FieldTable.MAX_ROW_COUNT];
  private final SampleColumns sampleColumns = new SampleColumns();
  private final ByteSliceCache<String> labelCache = new ByteSliceCache<>(ByteSlice::decodeVerbatim);
  private RegularBlock result = new RegularBlock(new DecodedRows(sampleColumns));
  private AttributeLayout tableLayout = new AttributeLayout(List.of());

  XmlRowCollector(SampleDecoder decoder) {
    this.decoder = decoder;
  }

  /** Returns the copy of {@code block} to which the offsets of the samples refer. */
  byte[] startBlock(ByteBlock block) {
    result = new RegularBlock(new DecodedRows(sampleColumns));
    return table.replaceContent(block, XmlTokenizer.SENTINEL_BYTES);
  }

  /** Adds the sample at {@code sampleIndex}, whose ancestors precede it in {@code openSamples}. */
  void addRow(IndexedSample[] openSamples, int sampleIndex) {
    IndexedSample sample = openSamples[sampleIndex];
    if (!sample.layout.equals(tableLayout) || table.getRowCount() == FieldTable.MAX_ROW_COUNT) {
      decodeTable();
      tableLayout = sample.layout;
    }
    for (int i = sampleIndex - 1; i >= 0; i--) {
      inheritThreadName(sample, openSamples[i]);
    }
    isNestedInRequest[table.getRowCount()] =
        sampleIndex > 0 && isRequest(openSamples[sampleIndex - 1]);
    table.appendRow(
        sample.startOffsets, sample.endOffsets, tableLayout.getColumnCount(), sample.lineNumber);
  }

  RegularBlock finishBlock() {
    decodeTable();
    return result;
  }

  private static void inheritThreadName(IndexedSample sample, IndexedSample ancestor) {
    int sourceIndex = ancestor.layout.getColumnIndex(SampleField.THREAD_NAME);
    if (sourceIndex >= 0) {
      int targetIndex = sample.layout.getColumnIndex(SampleField.THREAD_NAME);
      requireRegular(targetIndex >= 0);
      sample.setIfBlank(
          targetIndex, ancestor.startOffsets[sourceIndex], ancestor.endOffsets[sourceIndex]);
    }
  }

  private boolean isRequest(IndexedSample parent) {
    SampleRole role = SampleDecoder.detectRole(parent);
    if (!role.isTransaction() && !role.hasNoMetadata()) {
      return true;
    }
    Set<String> labels =
        role.isTransaction() ? result.transactionLabels : result.assumedTransactionLabels;
    labels.add(labelCache.get(parent.getField(SampleField.LABEL)));
    return false;
  }

  private void decodeTable() {
    int rowCount = table.getRowCount();
    if (rowCount == 0) {
      return;
    }
    int firstRow = sampleColumns.getRowCount();
    decoder.decodeRows(tableLayout.createFieldRows(table), result.rows);
    // A server reading yields no sample, and a statistical batch may yield two.
    requireRegular(
        result.rows.getSampleRowCount() == firstRow + rowCount
            && sampleColumns.getRowCount() == firstRow + rowCount);
    for (int i = 0; i < rowCount; i++) {
      SampleRole role =
          XmlSample.resolveRole(sampleColumns.getRole(firstRow + i), isNestedInRequest[i]);
      sampleColumns.roleOrdinals[firstRow + i] = (byte) role.ordinal();
    }
    result.layouts.add(tableLayout);
    table.clearRows();
  }
}
