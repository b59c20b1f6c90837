package dev.shardlab.metadata;

import java.util.Base64;
import java.util.SplittableRandom;

/** Ids in the engines' alphabet, drawn from a seeded source. */
public final class RandomIds {
  private RandomIds() {}

  /** 20 characters. */
  public static String document(SplittableRandom random) {
    return draw(random, 15);
  }

  /** 22 characters. */
  public static String uuid(SplittableRandom random) {
    return draw(random, 16);
  }

  private static String draw(SplittableRandom random, int byteCount) {
    byte[] bytes = new byte[byteCount];
    random.nextBytes(bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
