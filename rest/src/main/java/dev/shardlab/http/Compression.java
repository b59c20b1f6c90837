package dev.shardlab.http;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The content encodings that the engines read and write, the preferred one first. */
enum Compression {
  GZIP,
  DEFLATE;

  private final Pattern accepted =
      Pattern.compile(
          "\\b" + name() + "\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))", Pattern.CASE_INSENSITIVE);

  /** The one that a {@code Content-Encoding} or an {@code Accept-Encoding} allows, or null. */
  static @Nullable Compression in(String header) {
    for (Compression compression : values()) {
      if (!header.isEmpty() && compression.accepted.matcher(header).find()) {
        return compression;
      }
    }
    return null;
  }

  InputStream unpack(InputStream packed) throws IOException {
    return this == GZIP ? new GZIPInputStream(packed) : new InflaterInputStream(packed);
  }

  /** The client is seldom far away, so time counts for more than size. */
  byte[] pack(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        this == GZIP
            ? new GZIPOutputStream(packed) {
              {
                def.setLevel(Deflater.BEST_SPEED);
              }
            }
            : new DeflaterOutputStream(packed) {
              {
                def.setLevel(Deflater.BEST_SPEED);
              }
            }) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
