package dev.shardlab.input;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.ProxyInputStream;

/** A file of documents, plain or compressed, that can be read more than once. */
public record DataFile(String name, Path path) {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Set<String> COMPRESSIONS =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.ZSTANDARD,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.XZ);
  static final String COMPRESSED = "(\\.(gz|zst|zstd|bz2|xz))?";
  private static final Pattern JSON_NAME =
      Pattern.compile("(?i).*\\.(json|jsonl|ndjson)" + COMPRESSED);
  private static final Pattern OFFICE_ENTRY =
      Pattern.compile("Content_Types|_rels/|docProps/|xl/|opendocument");
  private static final Pattern TABLE_NAME = Pattern.compile("(?i).*\\.(csv|tsv)" + COMPRESSED);

  /**
   * A byte-order mark and white space, in UTF-8 or UTF-16, then the start of an object or array.
   */
  private static final Pattern JSON_START =
      Pattern.compile("[\\xEF\\xBB\\xBF\\xFE\\xFF\\x00\\s]*+[{\\[]");

  /** A pipe is copied aside first, because its start is read several times to tell its format. */
  public static DataFile of(Path path) {
    String name = path.toString();
    if (Files.isDirectory(path)) {
      throw Place.of(name).error("this is a directory, not a file");
    }
    if (Files.isRegularFile(path)) {
      return new DataFile(name, path);
    }
    try (InputStream pipe = Files.newInputStream(path)) {
      return of(name, pipe);
    } catch (IOException e) {
      throw Place.of(name).error(e);
    }
  }

  public static DataFile of(String name, InputStream pipe) {
    try {
      Path copy = Files.createTempFile("shardlab-", ".data");
      copy.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(copy)) {
        pipe.transferTo(out);
      }
      return new DataFile(name, copy);
    } catch (IOException e) {
      throw new UncheckedIOException(
          name + ": cannot copy it to a temporary file: " + e.getMessage(), e);
    }
  }

  Place at(long line) {
    return new Place(name, line);
  }

  boolean holdsJson() {
    try (InputStream in = open("", Progress.SILENT)) {
      byte[] bytes = in.readNBytes(1024);
      String head = new String(bytes, StandardCharsets.ISO_8859_1);
      refuseArchive(bytes, head);
      return JSON_NAME.matcher(name).matches()
          || (JSON_START.matcher(head).lookingAt() && !TABLE_NAME.matcher(name).matches());
    } catch (IOException e) {
      throw at(0).error(e);
    }
  }

  public InputStream open(String job, Progress progress) throws IOException {
    InputStream in =
        new BufferedInputStream(
            new Metered(Files.newInputStream(path), Files.size(path), job, progress), BUFFER_BYTES);
    String compression;
    try {
      compression = CompressorStreamFactory.detect(in);
    } catch (CompressorException none) {
      return in;
    }
    // Some other signatures are two letters that text can start with.
    return COMPRESSIONS.contains(compression)
        ? new Unpacked(
            new CompressorStreamFactory(true).createCompressorInputStream(compression, in))
        : in;
  }

  private void refuseArchive(byte[] bytes, String head) {
    if (head.startsWith("PAR1")) {
      throw at(0).error("this is a Parquet file. Export it as CSV or NDJSON");
    }
    if (head.startsWith("\320\317\21\340")
        || (head.startsWith("PK") && OFFICE_ENTRY.matcher(head).find())) {
      throw at(0).error("this is a spreadsheet or another office document. Export it as CSV");
    }
    String archive;
    try {
      archive = ArchiveStreamFactory.detect(new ByteArrayInputStream(bytes));
    } catch (ArchiveException none) {
      return;
    }
    throw at(0)
        .error(
            "this is a "
                + (archive.equals(ArchiveStreamFactory.JAR) ? "zip" : archive)
                + " archive. Unpack it, and give the file inside");
  }

  private static final class Metered extends FilterInputStream {
    private final long size;
    private final String job;
    private final Progress progress;
    private long position;

    Metered(InputStream in, long size, String job, Progress progress) {
      super(in);
      this.size = size;
      this.job = job;
      this.progress = progress;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      if (count > 0) {
        position += count;
        progress.update(job, position, size);
      }
      return count;
    }
  }

  /** Each decompressor has its own words for damage, and none is meant for users. */
  private static final class Unpacked extends ProxyInputStream {
    Unpacked(InputStream in) {
      super(in);
    }

    @Override
    protected void handleIOException(IOException failure) throws IOException {
      throw new EOFException(failure.getMessage());
    }
  }
}
