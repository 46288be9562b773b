package jtlanalyze.input.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jtlanalyze.input.InputSource;
import jtlanalyze.model.DataLoss;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Visits the files in an input in one pass, through compression and nested archives. */
public final class ArchiveWalker {
  private static final int MAX_ARCHIVE_DEPTH = 3;
  private static final int MAX_COMPRESSION_DEPTH = 3;
  private static final int TAR_SIGNATURE_OFFSET = 257;
  private static final int SIGNATURE_BYTES = TAR_SIGNATURE_OFFSET + 6;

  /** Receives the files of an input. The same input always yields the same calls. */
  public interface Visitor {
    /** {@code entry} is valid only during this call, and need not be read. */
    void visitEntry(InputEntry entry) throws IOException;

    /** Receives the data loss of an archive itself, after the entries that could be read. */
    void visitDataLoss(DataLoss dataLoss);
  }

  private final Visitor visitor;
  private final ExpansionLimit expansionLimit;

  private ArchiveWalker(Visitor visitor, ExpansionLimit expansionLimit) {
    this.visitor = visitor;
    this.expansionLimit = expansionLimit;
  }

  /** Throws only if {@code input} itself cannot be read; data loss goes to {@code visitor}. */
  public static void walkInput(InputSource input, Visitor visitor) throws IOException {
    Path path = input.path();
    Path file = path != null && Files.isRegularFile(path) ? path : null;
    try (InputStream in = input.opener().openStream()) {
      PeekableInputStream source = new PeekableInputStream(in);
      new ArchiveWalker(visitor, new ExpansionLimit(source::getPosition))
          .walkStream(input.name(), source, file, 0, 0);
    }
  }

  /** {@code file} has the bytes of {@code source}, or is null. */
  private void walkStream(
      String name,
      PeekableInputStream source,
      @Nullable Path file,
      int archiveDepth,
      int compressionDepth)
      throws IOException {
    String prefixText = source.peekLine(SIGNATURE_BYTES);
    boolean isTar =
        prefixText.startsWith("ustar", TAR_SIGNATURE_OFFSET) && prefixText.indexOf('\0') >= 0;
    boolean isZip = prefixText.startsWith("PK\3\4") && !InputNames.isZipDocument(name);
    Compression compression = isTar ? null : Compression.detectFormat(prefixText);
    String rejectionReason = describeUnsupportedArchive(prefixText);
    if (((isTar || isZip) && archiveDepth == MAX_ARCHIVE_DEPTH)
        || (compression != null && compressionDepth == MAX_COMPRESSION_DEPTH)) {
      rejectionReason = "is nested deeper than the limit of 3 levels";
    }
    if (rejectionReason != null) {
      visitor.visitDataLoss(new DataLoss(name, DataLoss.Type.UNREAD, rejectionReason));
    } else if (compression != null) {
      try (InputStream decoder = compression.openDecoder(source)) {
        PeekableInputStream content = expansionLimit.guardDecoder(decoder, source);
        walkStream(name, content, null, archiveDepth, compressionDepth + 1);
      }
    } else if (isTar || isZip) {
      ArchiveEntries entries = new ArchiveEntries(name, archiveDepth + 1);
      try {
        if (isTar) {
          TarReader.readEntries(source, entries);
        } else {
          ZipReader.readEntries(source, file, entries);
        }
        entries.reportMissingFiles();
      } catch (DataLossException e) {
        visitor.visitDataLoss(e.toDataLoss(name));
      }
    } else {
      InputEntry entry = new InputEntry(name, source, archiveDepth > 0, compressionDepth > 0);
      if (!entry.isAppleDouble()) {
        visitor.visitEntry(entry);
      }
      if (entry.isInArchive()) {
        entry.close();
      }
    }
  }

  private static @Nullable String describeUnsupportedArchive(String prefixText) {
    if (prefixText.startsWith("7z\u00bc\u00af")) {
      return "is a 7z archive, which must be extracted first";
    }
    if (prefixText.startsWith("Rar!\32\7")) {
      return "is a RAR archive, which must be extracted first";
    }
    return prefixText.startsWith("PK\5\6") ? "is an empty zip archive" : null;
  }

  /** Walks the entries of the archive {@code archiveName}. */
  private final class ArchiveEntries implements EntryConsumer {
    private final String archiveName;
    private final int archiveDepth;
    private final Set<String> normalizedPaths = new HashSet<>();
    private final Map<String, String> targetsByLinkPath = new LinkedHashMap<>();

    ArchiveEntries(String archiveName, int archiveDepth) {
      this.archiveName = archiveName;
      this.archiveDepth = archiveDepth;
    }

    @Override
    public void acceptFile(String path, InputStream content, PeekableInputStream source)
        throws IOException {
      if (registerPath(path)) {
        walkStream(
            formatName(path), expansionLimit.guardDecoder(content, source), null, archiveDepth, 0);
      }
    }

    @Override
    public void skipContent(InputStream content, PeekableInputStream source) throws IOException {
      expansionLimit.guardDecoder(content, source).transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public void acceptSymbolicLink(String path, String target) throws IOException {
      if (registerPath(path) && InputNames.isRequired(path)) {
        targetsByLinkPath.put(path, target);
      }
    }

    void reportMissingFiles() {
      if (normalizedPaths.isEmpty()) {
        visitor.visitDataLoss(
            new DataLoss(archiveName, DataLoss.Type.UNREAD, "is an archive without files"));
      }
      targetsByLinkPath.forEach(
          (path, target) -> {
            if (!normalizedPaths.contains(
                    normalizePath(path.substring(0, path.lastIndexOf('/') + 1) + target))
                || target.startsWith("/")) {
              visitor.visitDataLoss(
                  new DataLoss(
                      formatName(path),
                      DataLoss.Type.UNREAD,
                      "is a link to a file that is not in the archive"));
            }
          });
    }

    /** Returns whether the entry at {@code path} is to be visited. */
    private boolean registerPath(String path) throws DataLossException {
      expansionLimit.countEntry();
      normalizedPaths.add(normalizePath(path));
      return Arrays.stream(path.split("/", -1)).noneMatch(InputNames::isMetadataDirectory);
    }

    private String formatName(String path) {
      return archiveName + "!" + (path.startsWith("./") ? path.substring(2) : path);
    }

    private static String normalizePath(String path) {
      String normalizedPath = FilenameUtils.normalize(path.replace('\0', '?'), true);
      return normalizedPath == null ? path : normalizedPath;
    }
  }
}
