package dev.shardlab.script;

import dev.shardlab.column.Column;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.ScriptTraits;
import dev.shardlab.field.FieldType;
import dev.shardlab.geo.DistanceType;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.mapping.Field;
import dev.shardlab.script.library.Arguments;
import dev.shardlab.script.library.Method;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.JodaDate;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.vector.Vectors;
import java.time.ZonedDateTime;
import java.util.AbstractList;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/** {@code doc['field']}: a view of one field's sorted values in the current document. */
final class ScriptDocValues extends AbstractList<Object> implements Method.Owner {
  private final Field field;
  private final FieldType.ScriptView view;
  private final LeafDocLookup document;
  private final boolean jodaGetters;
  private final boolean jodaDates;
  private Column column = Column.empty(0);

  /** Null unless it is a runtime field that fails on some document. */
  private @Nullable IntConsumer requireValues;

  private int[] spare = {};
  private @Nullable Object[] decoded = {};

  ScriptDocValues(Field field, LeafDocLookup document, Engine engine) {
    this.field = field;
    this.view = field.type().scriptView();
    this.document = document;
    this.jodaGetters = engine.has(ScriptTraits.JODA_GETTERS);
    this.jodaDates = engine.has(ScriptTraits.JODA_DATES);
  }

  void enter(ShardReader reader, int segment) {
    column = reader.fieldData(segment, field).column();
    requireValues =
        reader.runtime().failed(segment, field) == null
            ? null
            : doc -> reader.runtime().requireValues(segment, field, doc);
    decoded = new Object[column.dictionary().size()];
  }

  Field field() {
    return field;
  }

  Class<?> valueClass() {
    return view.valueClass();
  }

  Column column() {
    return column;
  }

  boolean hasJodaGetters() {
    return jodaGetters;
  }

  @Override
  public int size() {
    int doc = doc();
    return column.end(doc) - column.start(doc);
  }

  /** The value at that position, as the column holds it. */
  long stored(int index) {
    int doc = doc();
    int start = column.start(doc);
    int size = column.end(doc) - start;
    if (size == 0) {
      throw missing();
    }
    return column.value(start + Objects.checkIndex(index, size));
  }

  /** Reads each document's first stored value, or else {@code absent}. True if each had one. */
  boolean readFirst(int[] docs, int count, long[] into, long absent) {
    spare = ArrayUtil.growNoCopy(spare, count);
    if (column.readOneEach(docs, count, spare, into)) {
      return true;
    }
    boolean complete = true;
    for (int i = 0; i < count; i++) {
      int start = column.start(docs[i]);
      boolean present = start < column.end(docs[i]);
      into[i] = present ? column.value(start) : absent;
      complete &= present;
    }
    return complete;
  }

  void requireFirst(int[] docs, int count, long[] into) {
    if (!readFirst(docs, count, into, 0)) {
      throw missing();
    }
  }

  boolean mayFail() {
    return requireValues != null;
  }

  private int doc() {
    if (requireValues != null) {
      requireValues.accept(document.doc());
    }
    return document.doc();
  }

  private IllegalStateException missing() {
    return new IllegalStateException(
        "A document doesn't have a value for the field [%s]! Use doc['%1$s'].size()==0 to check if a document is missing a field!"
            .formatted(field.path()));
  }

  @Override
  public Object get(int index) {
    long stored = stored(index);
    if (decoded.length == 0) {
      Object value = view.decoder().decode(stored, column.dictionary());
      return jodaGetters && value instanceof ZonedDateTime date
          ? new JodaDate(date, jodaDates)
          : value;
    }
    Object term = decoded[(int) stored];
    if (term == null) {
      term = view.decoder().decode(stored, column.dictionary());
      decoded[(int) stored] = term;
    }
    return term;
  }

  @Override
  public @Nullable Method<Object> method(String signature) {
    Method<ScriptDocValues> method =
        switch (signature) {
          case "getValue/0" -> (values, args) -> values.get(0);
          case "getVectorValue/0" -> (values, args) -> values.get(0);
          case "getMagnitude/0" -> (values, args) -> (float) Vectors.magnitude(values.vector());
          case "getValues/0" -> (values, args) -> values;
          case "getLat/0" -> (values, args) -> values.point().lat();
          case "getLon/0" -> (values, args) -> values.point().lon();
          case "arcDistance/2" -> (values, args) -> values.meters(DistanceType.ARC, args);
          case "planeDistance/2" -> (values, args) -> values.meters(DistanceType.PLANE, args);
          case "arcDistanceWithDefault/3" ->
              (values, args) ->
                  values.isEmpty() ? args.number(2) : values.meters(DistanceType.ARC, args);
          case "planeDistanceWithDefault/3" ->
              (values, args) ->
                  values.isEmpty() ? args.number(2) : values.meters(DistanceType.PLANE, args);
          default -> null;
        };
    return method == null ? null : (self, args) -> method.call((ScriptDocValues) self, args);
  }

  float[] vector() {
    if (field.type().vectors() == null) {
      throw new IllegalArgumentException("field [" + field.path() + "] holds no vectors");
    }
    return Vectors.decode(column.dictionary().term((int) stored(0)));
  }

  private GeoPoint point() {
    return Conversions.as(GeoPoint.class, get(0));
  }

  private double meters(DistanceType type, Arguments to) {
    return type.meters(point(), to.number(0), to.number(1));
  }
}
