package dev.shardlab.format;

import dev.shardlab.engine.EngineException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * IP addresses as sixteen bytes that sort in address order, with IPv4 mapped into IPv6. The JDK's
 * parser is no use here: it looks up whatever it cannot read as a host name.
 */
public final class IpAddresses {
  /** The first and the last address of a CIDR block, both included. */
  public record Cidr(BytesRef first, BytesRef last) {}

  public static final int BYTES = 16;

  private static final int GROUPS = 8;
  private static final byte[] V4_PREFIX = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};

  private IpAddresses() {}

  public static BytesRef parse(String text) {
    byte[] address = Arrays.copyOf(V4_PREFIX, BYTES);
    boolean valid =
        text.indexOf(':') < 0 ? readQuad(text, address, V4_PREFIX.length) : readV6(text, address);
    if (!valid) {
      throw EngineException.illegalArgument("'" + text + "' is not an IP string literal.");
    }
    return new BytesRef(address);
  }

  /** Reads a block such as {@code 10.0.0.0/8}. */
  public static Cidr parseCidr(String text) {
    String[] parts = text.split("/", -1);
    if (parts.length != 2 || !parts[1].matches("-?\\d{1,9}")) {
      throw EngineException.illegalArgument("Expected [ip/prefix] but was [" + text + "]");
    }
    BytesRef address = parse(parts[0]);
    if (isV4(address) && parts[0].contains(":")) {
      throw EngineException.illegalArgument(
          "CIDR notation is not allowed with IPv6-mapped IPv4 address [" + parts[0] + "]");
    }
    int width = isV4(address) ? 32 : 128;
    int prefix = Integer.parseInt(parts[1]);
    if (prefix < 0 || prefix > width) {
      throw EngineException.illegalArgument(
          "Illegal prefix length [%d] in [%s]. Must be 0-32 for IPv4 ranges, 0-128 for IPv6 ranges"
              .formatted(prefix, text));
    }
    byte[] first = address.bytes;
    byte[] last = first.clone();
    for (int bit = 128 - width + prefix; bit < 128; bit++) {
      first[bit / 8] &= (byte) ~(0x80 >> (bit % 8));
      last[bit / 8] |= (byte) (0x80 >> (bit % 8));
    }
    return new Cidr(new BytesRef(first), new BytesRef(last));
  }

  /** Dotted for IPv4, and the shortest form of RFC 5952 for IPv6. */
  public static String format(BytesRef address) {
    if (address.length != BYTES) {
      throw EngineException.illegalArgument("encoded bytes are of incorrect length for an IP");
    }
    if (isV4(address)) {
      String network = at(address, 12) + "." + at(address, 13);
      return network + "." + at(address, 14) + "." + at(address, 15);
    }
    int gapEnd = 0;
    int gapLength = 1;
    for (int group = 0, zeros = 0; group < GROUPS; group++) {
      zeros = group(address, group) == 0 ? zeros + 1 : 0;
      if (zeros > gapLength) {
        gapLength = zeros;
        gapEnd = group + 1;
      }
    }
    return gapEnd == 0
        ? groups(address, 0, GROUPS)
        : groups(address, 0, gapEnd - gapLength) + "::" + groups(address, gapEnd, GROUPS);
  }

  /** The address after this one, or null after the last of all. */
  public static @Nullable BytesRef next(BytesRef address) {
    BytesRef next = BytesRef.deepCopyOf(address);
    for (int at = BYTES - 1; at >= 0; at--) {
      if (++next.bytes[at] != 0) {
        return next;
      }
    }
    return null;
  }

  public static boolean isV4(BytesRef address) {
    int end = address.offset + V4_PREFIX.length;
    return Arrays.equals(address.bytes, address.offset, end, V4_PREFIX, 0, V4_PREFIX.length);
  }

  private static String groups(BytesRef address, int from, int to) {
    StringJoiner text = new StringJoiner(":");
    for (int group = from; group < to; group++) {
      text.add(Integer.toHexString(group(address, group)));
    }
    return text.toString();
  }

  private static int group(BytesRef address, int group) {
    return at(address, 2 * group) << 8 | at(address, 2 * group + 1);
  }

  private static int at(BytesRef address, int index) {
    return address.bytes[address.offset + index] & 0xff;
  }

  private static boolean readQuad(String text, byte[] into, int offset) {
    int at = 0;
    for (int part = 0; part < 4; part++) {
      int start = at;
      int value = 0;
      for (; at < text.length() && text.charAt(at) != '.'; at++) {
        int digit = text.charAt(at) - '0';
        boolean afterLeadingZero = at > start && value == 0;
        value = value * 10 + digit;
        if (digit < 0 || digit > 9 || value > 255 || afterLeadingZero) {
          return false;
        }
      }
      if (at++ == start) {
        return false;
      }
      into[offset + part] = (byte) value;
    }
    return at == text.length() + 1;
  }

  private static boolean readV6(String text, byte[] into) {
    int scope = text.indexOf('%');
    String address = scope < 0 ? text : text.substring(0, scope);
    int gap = address.indexOf("::");
    if (gap < 0) {
      return readGroups(address, into, true) == BYTES;
    }
    Arrays.fill(into, (byte) 0);
    byte[] tail = new byte[BYTES];
    int before = readGroups(address.substring(0, gap), into, false);
    int after = readGroups(address.substring(gap + 2), tail, true);
    if (before < 0 || after < 0 || before + after >= BYTES) {
      return false;
    }
    System.arraycopy(tail, 0, into, BYTES - after, after);
    return true;
  }

  /** The number of bytes read, or -1. */
  private static int readGroups(String text, byte[] into, boolean mayEndInQuad) {
    if (text.isEmpty()) {
      return 0;
    }
    String[] groups = text.split(":", GROUPS + 1);
    int length = 0;
    for (String group : groups) {
      if (mayEndInQuad && length == 2 * (groups.length - 1) && group.contains(".")) {
        return length + 4 <= BYTES && readQuad(group, into, length) ? length + 4 : -1;
      }
      boolean hex = !group.isEmpty() && group.chars().allMatch(HexFormat::isHexDigit);
      if (!hex || group.length() > 4 || length == BYTES) {
        return -1;
      }
      int value = HexFormat.fromHexDigits(group);
      into[length++] = (byte) (value >> 8);
      into[length++] = (byte) value;
    }
    return length;
  }
}
