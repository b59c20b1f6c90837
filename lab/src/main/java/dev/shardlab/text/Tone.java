package dev.shardlab.text;

import java.util.Locale;

/** Whether something is good news. It picks a colour; the words must say the same. */
public enum Tone {
  PLAIN,
  GOOD,
  BAD;

  public static Tone of(boolean good) {
    return good ? GOOD : BAD;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
