package jtlanalyze.input.jmeter.xml;

import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import jtlanalyze.diagnostic.UserException;
import jtlanalyze.input.ReadContext;
import jtlanalyze.input.ReadOptions;
import jtlanalyze.input.csv.BlockPipeline;
import jtlanalyze.input.csv.BlockSplitter;

/**
 * Reads one XML file on multiple threads. Each block is parsed speculatively, assuming that it is
 * regular and starts at a top-level sample. If either assumption is false, {@code eventParser}
 * parses it again, so the result is independent of the block boundaries.
 */
public final class XmlReader {
  private final XmlProlog prolog;
  private final ReadOptions options;
  private final BlockPipeline pipeline;
  private final XmlBlockReader blockReader;
  private final XmlEventParser eventParser;

  private XmlReader(XmlProlog prolog, InputStream in, ReadOptions options, ReadContext context) {
    this.prolog = prolog;
    this.options = options;
    pipeline =
        new BlockPipeline(
            new BlockSplitter(in, options, new XmlBoundaryFinder()), context.getExecutionContext());
    blockReader = new XmlBlockReader(pipeline);
    eventParser = new XmlEventParser(prolog, blockReader, options, context);
  }

  /** Reads UTF-8 XML from {@code in}, which must still contain {@code prefixText} at its start. */
  public static void read(
      String prefixText, InputStream in, ReadOptions options, ReadContext context)
      throws IOException {
    XmlProlog prolog = XmlProlog.parse(prefixText, context.getFileName());
    if (options.live()) {
      throw new UserException(
          context.getFileName() + " is XML, and only CSV can be followed while it grows.");
    }
    XmlReader reader = new XmlReader(prolog, in, options, context);
    reader.pipeline.processBlocks(reader::createWorker, options.threadCount());
  }

  private BlockPipeline.Worker createWorker() {
    RegularBlockParser parser = new RegularBlockParser(prolog, options);
    BlockTextDecoder textDecoder = new BlockTextDecoder();
    return block -> {
      RegularBlock speculativeResult =
          block.isLast || prolog.urlEncoded() ? null : parser.parseBlock(block);
      if (speculativeResult == null) {
        CharBuffer chars = textDecoder.decodeBlock(block);
        return () -> parseText(chars, block.isLast);
      }
      return () -> {
        if (eventParser.canMergeBlock(speculativeResult)) {
          eventParser.mergeRegularBlock(speculativeResult);
        } else {
          parseText(textDecoder.decodeBlock(block), false);
        }
      };
    };
  }

  private void parseText(CharBuffer chars, boolean isLastBlock) throws IOException {
    if (chars.hasRemaining() || isLastBlock) {
      blockReader.setBlock(chars, isLastBlock);
      eventParser.parseUntilPause();
    }
  }
}
