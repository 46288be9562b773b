package jtlanalyze.input.jmeter.xml;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.input.jmeter.decoding.DecodedRows;

/**
 * The result of parsing a block of complete, valid top-level samples in JMeter's own formatting,
 * with its effects on the state of {@link XmlEventParser}.
 */
final class RegularBlock {
  /** Line numbers are relative to the block. */
  final DecodedRows rows;

  final List<AttributeLayout> layouts = new ArrayList<>();

  /** The labels of the transactions that have nested samples. */
  final Set<String> transactionLabels = new LinkedHashSet<>();

  /**
   * The labels of the parents that have no metadata. They are assumed to be interrupted
   * transactions, which only earlier blocks can confirm.
   */
  final Set<String> assumedTransactionLabels = new LinkedHashSet<>();

  boolean hasUrl;
  boolean hasIndentedTag;
  int lineCount;

  /** The length of the block in UTF-16 code units. */
  int charCount;

  RegularBlock(DecodedRows rows) {
    this.rows = rows;
  }
}
