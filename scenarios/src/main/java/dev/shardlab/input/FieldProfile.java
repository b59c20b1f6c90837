package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Watches one field's values go by, and then says what they are. */
final class FieldProfile {
  /** A field's type, how to read its values (null: as they are), and what the user should know. */
  record Verdict(String type, @Nullable Reading reading, List<String> notes) {}

  private record Sighting(String text, long line) {}

  private final DataFile file;
  private final String path;
  private final Set<Reading> candidates;
  private final Set<Reading> fitting;
  private final Map<Reading, Sighting> misfits = new EnumMap<>(Reading.class);
  private final Set<Reading> gaveFractions = EnumSet.noneOf(Reading.class);
  private final Set<Reading> gaveWholes = EnumSet.noneOf(Reading.class);
  private final Tally gaps = new Tally();
  private long values;

  private boolean strings = true;
  private boolean beyondLong;

  /** The first value that two fitting readings understand differently. */
  private @Nullable Sighting dispute;

  FieldProfile(DataFile file, String path, Set<Reading> candidates) {
    this.file = file;
    this.path = path;
    this.candidates = candidates;
    this.fitting = new TreeSet<>(candidates);
  }

  void add(JsonNode value, long line) {
    strings &= value.isTextual();
    if (fitting.isEmpty()) {
      return;
    }
    if (Reading.isGap(value)) {
      gaps.add(line);
      return;
    }
    values++;
    JsonNode first = null;
    for (Iterator<Reading> readings = fitting.iterator(); readings.hasNext(); ) {
      Reading reading = readings.next();
      JsonNode read =
          first != null && reading.agreesWithRivalOn(value) ? first : reading.read(value);
      if (read == null) {
        readings.remove();
        misfits.put(reading, new Sighting(value.asText(), line));
        continue;
      }
      (read.isFloatingPointNumber() ? gaveFractions : gaveWholes).add(reading);
      beyondLong |= read.isBigInteger();
      if (first == null) {
        first = read;
      } else if (dispute == null && !read.equals(first)) {
        dispute = new Sighting(value.asText(), line);
      }
    }
  }

  /** Whether every value was a string, so that nothing in the file says "number". */
  boolean allStrings() {
    return strings;
  }

  boolean holdsDates() {
    return fitting.contains(Reading.DAY_FIRST) || fitting.contains(Reading.MONTH_FIRST);
  }

  /**
   * @param need what the values have to be, such as "a number", or null if text will do
   * @param commasLikely whether the file comes from where 1.234 is more than a thousand
   */
  Verdict verdict(@Nullable String need, boolean commasLikely) {
    if (fitting.isEmpty() || (values == 0 && need == null)) {
      return text(need);
    }
    Reading reading = fitting.iterator().next();
    refuseAmbiguity(reading, commasLikely);
    List<String> notes = new ArrayList<>();
    if (gaps.any()) {
      notes.add(path + ": read markers such as N/A as no value: " + gaps + ".");
    }
    if (reading == Reading.EPOCH_SECONDS) {
      notes.add(path + ": read as seconds since 1970.");
    }
    if (reading == Reading.DECIMAL_COMMA) {
      notes.add(path + ": read with a decimal comma.");
    }
    if (!reading.isNumber()) {
      return new Verdict(reading == Reading.BOOLEAN ? "boolean" : "date", reading, notes);
    }
    if (beyondLong && need == null) {
      return new Verdict("keyword", null, List.of());
    }
    return new Verdict(
        gaveFractions.contains(reading) || beyondLong ? "double" : "long", reading, notes);
  }

  private Verdict text(@Nullable String need) {
    Sighting last =
        misfits.values().stream().max(Comparator.comparingLong(Sighting::line)).orElse(null);
    if (need != null && last != null) {
      throw file.at(last.line())
          .error(
              path
                  + " has to be "
                  + need
                  + ", but here it is "
                  + InputException.quote(last.text())
                  + (values > 1 ? ", unlike the values above it" : "")
                  + ". Mend it or leave it empty"
                  + (candidates.contains(Reading.EPOCH_MILLIS)
                      ? ", or give its format in a mapping"
                      : ""));
    }
    return new Verdict(
        "keyword",
        null,
        values > 2 && last != null
            ? List.of(
                path
                    + ": read as text because of "
                    + InputException.quote(last.text())
                    + " on line "
                    + last.line()
                    + ".")
            : List.of());
  }

  private void refuseAmbiguity(Reading reading, boolean commasLikely) {
    if (dispute == null || fitting.size() == 1) {
      return;
    }
    String value = path + " is " + InputException.quote(dispute.text());
    if (reading == Reading.DAY_FIRST) {
      throw file.at(dispute.line())
          .error(
              value
                  + ", and no value shows whether the day or the month comes first. Say which with --dates dmy or --dates mdy (dates: in a scenario)");
    }
    // A column of nothing but 12.345 is taken at its word; one of 950 and 1.234 is in doubt.
    if (commasLikely || dispute.text().contains(",") || gaveWholes.contains(reading)) {
      throw file.at(dispute.line())
          .error(
              value
                  + ", and no value shows whether that mark starts a fraction or groups thousands. Name the decimal mark with --decimal point or --decimal comma (decimal: in a scenario)");
    }
  }
}
