package dev.shardlab.metadata;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.SplittableRandom;

/** Ids in the engines' alphabet, drawn from a seeded source. */
public final class RandomIds {
  private RandomIds() {}

  /** 20 characters. The salt keeps apart the ids of two sources with one seed. */
  public static String document(SplittableRandom random, long salt) {
    return draw(random, 15, salt);
  }

  /** 22 characters. */
  public static String uuid(SplittableRandom random) {
    return draw(random, 16, 0);
  }

  private static String draw(SplittableRandom random, int byteCount, long salt) {
    byte[] bytes = new byte[byteCount];
    random.nextBytes(bytes);
    ByteBuffer first = ByteBuffer.wrap(bytes);
    first.putLong(0, first.getLong(0) ^ salt);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
