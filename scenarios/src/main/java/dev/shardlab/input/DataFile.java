package dev.shardlab.input;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A file of documents, plain or gzipped, that can be read more than once. */
public record DataFile(String name, Path path) {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(json|jsonl|ndjson)(\\.gz)?");
  private static final Pattern TABLE_NAME = Pattern.compile("(?i).*\\.(csv|tsv)(\\.gz)?");

  /**
   * A byte-order mark and white space, in UTF-8 or UTF-16, then the start of an object or array.
   */
  private static final Pattern JSON_START =
      Pattern.compile("[\\xEF\\xBB\\xBF\\xFE\\xFF\\x00\\s]*+[{\\[]");

  /** A pipe is copied aside first, because types are inferred in a pass of their own. */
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
      String head = new String(in.readNBytes(1024), StandardCharsets.ISO_8859_1);
      if (head.startsWith("PK\3\4") || head.startsWith("PAR1")) {
        throw at(0)
            .error("this is a spreadsheet, a zip archive or Parquet. Export it as CSV or NDJSON");
      }
      return JSON_NAME.matcher(name).matches()
          || (JSON_START.matcher(head).lookingAt() && !TABLE_NAME.matcher(name).matches());
    } catch (IOException e) {
      throw at(0).error(e);
    }
  }

  InputStream open(String job, Progress progress) throws IOException {
    InputStream in =
        new BufferedInputStream(
            new Metered(Files.newInputStream(path), Files.size(path), job, progress), BUFFER_BYTES);
    in.mark(2);
    boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    return gzipped ? new GZIPInputStream(in, BUFFER_BYTES) : in;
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
}
