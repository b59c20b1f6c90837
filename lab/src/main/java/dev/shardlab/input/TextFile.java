package dev.shardlab.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small file that a person wrote: a scenario, a script, a query or a mapping. */
public record TextFile(String name, String text) {
  private static final int MOST_BYTES = 100 << 20;

  public static TextFile read(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      return read(path.toString(), in);
    } catch (IOException e) {
      throw Place.of(path.toString()).error(e);
    }
  }

  public static TextFile read(String name, InputStream in) {
    return of(name, readExactly(name, in));
  }

  /** Without a byte-order mark, and with one kind of line end. */
  public static TextFile of(String name, String text) {
    return new TextFile(
        name, text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n'));
  }

  public static String readExactly(String name, InputStream in) {
    try {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw Place.of(name).error("this is over 100 MB, which only a data file may be");
      }
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IOException e) {
      throw Place.of(name).error(e);
    }
  }

  public boolean isYaml() {
    return name.matches("(?i).*\\.ya?ml");
  }
}
