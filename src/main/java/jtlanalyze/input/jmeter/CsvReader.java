package jtlanalyze.input.jmeter;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.EnumSet;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.BlockPipeline;
import jtlanalyze.input.csv.BlockSplitter;
import jtlanalyze.input.csv.CsvBoundaryFinder;
import jtlanalyze.model.SampleField;

/** Reads one CSV file on multiple threads. */
final class CsvReader {
  private CsvReader() {}

  /** Reads UTF-8 text consisting of {@code prefixBytes} followed by {@code remainingStream}. */
  static void read(
      byte[] prefixBytes, InputStream remainingStream, ReadOptions options, ReadContext context)
      throws IOException {
    CsvPreamble preamble = CsvPreamble.parse(prefixBytes, options, context);
    if (!preamble.timestampFormat().isUsable()) {
      context.retainColumns(EnumSet.complementOf(EnumSet.of(SampleField.TIME_STAMP)));
    }
    InputStream prefixRowStream =
        new ByteArrayInputStream(
            prefixBytes, preamble.dataOffset(), prefixBytes.length - preamble.dataOffset());
    BlockSplitter splitter =
        new BlockSplitter(
            new SequenceInputStream(prefixRowStream, remainingStream),
            options,
            new CsvBoundaryFinder(options.live()));
    CsvPrefixValues prefixValues = new CsvPrefixValues(preamble);
    CsvBlockMerger merger = new CsvBlockMerger(preamble, options, context);
    new BlockPipeline(splitter, context.getExecutionContext())
        .processBlocks(
            () -> createWorker(new CsvBlockParser(preamble, prefixValues, options), merger),
            options.threadCount());
    context.rejectMonitoringFile();
  }

  private static BlockPipeline.Worker createWorker(CsvBlockParser parser, CsvBlockMerger merger) {
    return block -> {
      ParsedBlock speculativeResult = parser.parseBlock(block, merger.getSchema());
      return () -> merger.mergeBlock(block, speculativeResult, parser);
    };
  }
}
