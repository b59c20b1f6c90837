package dev.shardlab.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.input.FieldUses.Need;
import dev.shardlab.input.ValueShapes.Kind;
import dev.shardlab.mapping.FieldRead.Use;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Watches one field's values go by, and then says what they are. */
final class FieldProfile {
  /** A field's type, how to read its values (null: as they are), and what the user should know. */
  record Inferred(String type, @Nullable ValueReading reading, List<String> notes) {
    static final Inferred TEXT = new Inferred("keyword", null, List.of());
  }

  /**
   * What is known of a field before its values.
   *
   * @param need null if text will do
   * @param isDeclared whether the mapping or the user gave its type
   */
  record Expectation(
      String path,
      FieldUses uses,
      @Nullable Need need,
      boolean isDeclared,
      Set<ValueReading> readings) {}

  private final DataFiles files;
  private final Dialect dialect;
  private final @Nullable ZoneId zone;
  private final Expectation field;
  private final boolean isOrdered;
  private final Set<ValueReading> fitting;
  private final Map<ValueReading, ValueOnLine> misfits = new EnumMap<>(ValueReading.class);
  private final Set<ValueReading> gaveFractions = EnumSet.noneOf(ValueReading.class);
  private final Set<ValueReading> gaveWholes = EnumSet.noneOf(ValueReading.class);
  private final LineCount gaps = new LineCount();
  private final Spelling spelling;
  private final ValueShapes shapes;

  /** How many values were tried, until the last reading failed. */
  private long tried;

  /** For a field that is put in order: how many more of its values are numbers than are not. */
  private long leadOfNumbers;

  private boolean allStrings = true;
  private boolean beyondLong;

  /** The first value that two fitting readings understand differently. */
  private @Nullable ValueOnLine dispute;

  FieldProfile(DataFiles files, Dialect dialect, @Nullable ZoneId zone, Expectation field) {
    this.files = files;
    this.dialect = dialect;
    this.zone = zone;
    this.field = field;
    this.isOrdered = field.uses().has(Use.RANGE, Use.SORT);
    this.fitting = new TreeSet<>(field.readings());
    this.spelling = new Spelling(field.uses().values(Use.TERM, Use.WORDS));
    this.shapes = new ValueShapes(!spelling.asksForNumbers());
  }

  void addAll(RawValues values) {
    allStrings &= values.allStrings();
    BytesRef raw = new BytesRef();
    for (int index = 0; index < values.size() && (isOrdered || !fitting.isEmpty()); index++) {
      if (!RawValue.isNull(values.get(index, raw))) {
        Kind known = shapes.kindOf(raw);
        count(
            known != null ? known : examine(RawValue.node(raw), values.position(index)),
            values,
            index);
      }
    }
  }

  private void count(Kind kind, RawValues values, int index) {
    if (kind == Kind.GAP) {
      gaps.add(values.position(index));
    } else {
      leadOfNumbers += kind == Kind.NUMBER ? 1 : -1;
      tried += fitting.isEmpty() ? 0 : 1;
    }
  }

  private Kind examine(JsonNode value, long line) {
    if (dialect != Dialect.KIBANA_CSV && ValueReading.isGap(value)) {
      return shapes.remember(Kind.GAP);
    }
    int fitted = fitting.size();
    tryReadings(value, line);
    Kind kind =
        isOrdered
                && (fitting.contains(ValueReading.DECIMAL_POINT)
                    || ValueReading.DECIMAL_POINT.read(value, null) != null)
            ? Kind.NUMBER
            : Kind.OTHER;
    if (fitting.size() == fitted) {
      return shapes.remember(kind);
    }
    shapes.forget(); // A reading that is left may have relied on one that has failed.
    tried += fitting.isEmpty() ? 1 : 0;
    return kind;
  }

  private void tryReadings(JsonNode value, long line) {
    JsonNode first = null;
    for (Iterator<ValueReading> readings = fitting.iterator(); readings.hasNext(); ) {
      ValueReading reading = readings.next();
      JsonNode read =
          first != null && reading.agreesWithRivalOn(value) ? first : reading.read(value, zone);
      if (read == null) {
        readings.remove();
        misfits.put(reading, new ValueOnLine(value.asText(), line));

        continue;
      }
      if (reading == ValueReading.DECIMAL_POINT && value.isTextual()) {
        spelling.add(value.asText(), read, line);
      }
      (read.isFloatingPointNumber() ? gaveFractions : gaveWholes).add(reading);
      beyondLong |= read.isBigInteger();
      if (first == null) {
        first = read;
      } else if (dispute == null && !read.equals(first)) {
        dispute = new ValueOnLine(value.asText(), line);
      }
    }
  }

  Inferred infer() {
    Need need = field.need();
    // JSON has numbers of its own, so "7" is text. It has no dates, so those still count.
    if (dialect == Dialect.JSON
        && allStrings
        && need == null
        && !isOrdered
        && fitting.stream().noneMatch(ValueReading::isSpelledDate)) {
      return Inferred.TEXT;
    }
    if (fitting.isEmpty() || (tried == 0 && need == null)) {
      return text();
    }
    ValueReading reading = fitting.iterator().next();
    List<String> notes = new ArrayList<>();
    if (reading.isNumber() && need == null && keepsDigits(reading, notes)) {
      return new Inferred("keyword", null, notes);
    }
    refuseAmbiguity(reading);
    if (gaps.any()) {
      notes.add(
          field.path()
              + ": read markers such as N/A as no value: "
              + gaps.describe(files::describe)
              + ".");
    }
    if (reading == ValueReading.EPOCH_SECONDS) {
      notes.add(field.path() + ": read as seconds since 1970.");
    } else if (reading == ValueReading.DECIMAL_COMMA) {
      notes.add(field.path() + ": read with a decimal comma.");
    } else if (reading.isSpelledDate() && dialect == Dialect.KIBANA_CSV && zone == null) {
      notes.add(
          field.path()
              + ": read as UTC, but Kibana exports local times. Name their zone with --time-zone.");
    }
    String type =
        switch (reading) {
          case DECIMAL_POINT, DECIMAL_COMMA ->
              gaveFractions.contains(reading) || beyondLong ? "double" : "long";
          case BOOLEAN -> "boolean";
          case ADDRESS -> "ip";
          case EPOCH_MILLIS, EPOCH_SECONDS, DAY_FIRST, MONTH_FIRST -> "date";
        };
    return new Inferred(type, reading, notes);
  }

  /** Whether numerals that nothing computes with stay text, because a number would change them. */
  private boolean keepsDigits(ValueReading reading, List<String> notes) {
    ValueOnLine changed = reading == ValueReading.DECIMAL_POINT ? spelling.changed() : null;
    if (changed == null || beyondLong) {
      return beyondLong && !isOrdered;
    }
    if (isOrdered && !spelling.hasFixedDecimals() && field.uses().has(Use.GROUP)) {
      throw files
          .at(changed.line())
          .error(
              "%s is %s, which a number would shorten and text would put out of order. Say which it is with --type %1$s=double or --type %1$s=keyword (types: in a scenario)"
                  .formatted(field.path(), InputException.quote(changed.text())));
    }
    boolean mayCompute =
        isOrdered
            || spelling.isAskedForAsNumber()
            || field.uses().has(Use.SCRIPT)
            || (field.uses().has(Use.ANY) && !field.uses().has(Use.GROUP));
    if (!mayCompute && field.uses().has(Use.GROUP, Use.TERM, Use.WORDS)) {
      notes.add(field.path() + ": read as text, to keep " + changed + " as it is written.");
      return true;
    }
    if (!spelling.hasFixedDecimals() && field.uses().has(Use.SCRIPT, Use.ANY)) {
      notes.add(
          "%s: read as numbers. To keep %s as it is written, give it the type keyword."
              .formatted(field.path(), changed));
    }
    return false;
  }

  private Inferred text() {
    ValueOnLine last =
        misfits.values().stream().max(Comparator.comparingLong(ValueOnLine::line)).orElse(null);
    if (last == null) {
      return Inferred.TEXT;
    }
    // Numbers that are put in order are never compared as text. Codes such as 01067 may be.
    Need need =
        field.need() == null && leadOfNumbers > 0 && !last.text().matches("0\\d+")
            ? Need.NUMBER
            : field.need();
    boolean holdsBlocks = need == Need.ADDRESS && tried == 1 && FieldUses.isCidr(last.text());
    if (need != null && !holdsBlocks) {
      throw files
          .at(last.line())
          .error(
              "%s has to be %s, but here it is %s%s. Mend it or leave it empty%s"
                  .formatted(
                      field.path(),
                      need,
                      InputException.quote(last.text()),
                      tried > 1 ? ", unlike the values above it" : "",
                      otherWayOut(need)));
    }
    return tried > 2
        ? new Inferred(
            "keyword", null, List.of(field.path() + ": read as text because of " + last + "."))
        : Inferred.TEXT;
  }

  private String otherWayOut(Need need) {
    if (need == Need.DATE) {
      return ", or give its format in a mapping";
    }
    return field.isDeclared() || field.uses().has(Use.NUMBER, Use.IP)
        ? ""
        : ", or compare it as text with --type " + field.path() + "=keyword (types: in a scenario)";
  }

  private void refuseAmbiguity(ValueReading reading) {
    if (dispute == null || fitting.size() == 1) {
      return;
    }
    String value = field.path() + " is " + InputException.quote(dispute.text());
    if (reading == ValueReading.DAY_FIRST) {
      throw files
          .at(dispute.line())
          .error(
              value
                  + ", and no value shows whether the day or the month comes first. Say which with --dates dmy or --dates mdy (dates: in a scenario)");
    }
    // A column of nothing but 12.345 is taken at its word; one of 950 and 1.234 is in doubt.
    if (dialect != Dialect.KIBANA_CSV
        && (dialect == Dialect.SEMICOLON_CSV
            || dispute.text().contains(",")
            || gaveWholes.contains(reading))) {
      throw files
          .at(dispute.line())
          .error(
              value
                  + ", and no value shows whether that mark starts a fraction or groups thousands. Name the decimal mark with --decimal point or --decimal comma (decimal: in a scenario)");
    }
  }
}
