package dev.shardlab.input;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.FieldRead.Use;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the requests do with one field. It settles the type of a field that has no mapping. */
record FieldUses(List<FieldRead> reads) {
  /** What a field's values have to be for a request to make sense. */
  enum Need {
    NUMBER("a number"),
    DATE("a date"),
    BOOLEAN("true or false"),
    ADDRESS("an IP address");

    private final String description;

    Need(String description) {
      this.description = description;
    }

    @Override
    public String toString() {
      return description;
    }
  }

  private static final Pattern DATE_MATH = Pattern.compile("now([-+/].*)?|.*\\|\\|.*");
  private static final Pattern CIDR = Pattern.compile("(.+)/\\d{1,3}");

  boolean has(Use... any) {
    List<Use> wanted = List.of(any);
    return reads.stream().anyMatch(read -> wanted.contains(read.use()));
  }

  /** Whether anything takes a value as one piece, where another may take its words. */
  boolean takesWholeValues() {
    return has(Use.TERM, Use.PATTERN, Use.RANGE, Use.GROUP, Use.SORT, Use.SCRIPT);
  }

  /** What filters compare the field with, by its own name. */
  Stream<String> values(Use... uses) {
    List<Use> wanted = List.of(uses);
    return reads.stream()
        .filter(read -> !read.isPattern() && wanted.contains(read.use()))
        .flatMap(read -> read.values().stream());
  }

  /** Null if text will do. The ends of a range show what they are meant to be compared with. */
  @Nullable Need need() {
    if (has(Use.DATE) || values(Use.RANGE).anyMatch(FieldUses::isDate)) {
      return Need.DATE;
    }
    if (has(Use.NUMBER)
        || values(Use.RANGE).anyMatch(end -> SpelledNumbers.parse(end, false) != null)) {
      return Need.NUMBER;
    }
    boolean ofAddresses =
        has(Use.IP)
            || values(Use.RANGE).anyMatch(ValueReading::isAddress)
            || values(Use.TERM, Use.WORDS).anyMatch(FieldUses::isCidr);
    return ofAddresses ? Need.ADDRESS : null;
  }

  static boolean isCidr(String text) {
    Matcher block = CIDR.matcher(text);
    return block.matches() && ValueReading.isAddress(block.group(1));
  }

  private static boolean isDate(String end) {
    return DATE_MATH.matcher(end).matches() || SpelledDates.parse(end, true, null) != null;
  }
}
