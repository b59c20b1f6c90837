package dev.shardlab.layout;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.routing.Routing;
import dev.shardlab.segment.Segment;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * For each document, the index and the shard that a {@link Layout} fixes. The rest is drawn in each
 * trial.
 */
public final class DocumentRoutes {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long DAY_NANOS = Duration.ofDays(1).toNanos();

  private final LayoutSummary summary;

  /**
   * For each document, its shard or, if its id is still to be drawn, the complement of its index;
   * null if they all go anywhere in one index.
   */
  private final int @Nullable [] routes;

  private DocumentRoutes(
      JoinedDocuments documents,
      Layout layout,
      List<Integer> days,
      @Nullable IntUnaryOperator routeOfDoc) {
    this.routes = routeOfDoc == null ? null : routes(documents, routeOfDoc);
    this.summary =
        new LayoutSummary(
            !layout.field().isEmpty()
                && documents.segment().column(field(documents, layout).path()).valueCount() > 0,
            routes == null
                ? documents.size() > 0
                : Arrays.stream(routes).anyMatch(route -> route < 0),
            days);
  }

  public static DocumentRoutes of(JoinedDocuments documents, Layout layout, int shards) {
    Segment segment = documents.segment();
    Routing routing = routing(documents.mapping(), shards);
    boolean routed = segment.column(MetaFields.ROUTING).valueCount() > 0;
    Field join = documents.mapping().joinField();
    // Children are routed to their parent's id, so that cannot be drawn anew.
    FixedBitSet joined = join == null ? null : segment.column(join.path()).present();
    IntPredicate follows =
        doc ->
            routed
                && (Routing.isChosen(segment.routing(doc)) || (joined != null && joined.get(doc)));
    boolean sameShards = shards == documents.mapping().settings().shards();
    IntUnaryOperator own =
        doc ->
            routing.shard(
                segment.id(doc),
                (routed && sameShards) || follows.test(doc) ? segment.routing(doc) : null);
    IntUnaryOperator generated = doc -> follows.test(doc) ? own.applyAsInt(doc) : ~0;
    return switch (layout.kind()) {
      case RANDOM -> new DocumentRoutes(documents, layout, List.of(), routed ? generated : null);
      case IDS -> new DocumentRoutes(documents, layout, List.of(), own);
      case ROUTING ->
          new DocumentRoutes(documents, layout, List.of(), byValue(documents, layout, routing));
      case DAILY, MONTHLY ->
          byTime(
              documents,
              layout,
              layout.routing().isEmpty()
                  ? generated
                  : byValue(documents, Layout.IDS.routedBy(layout.routing()), routing));
    };
  }

  public LayoutSummary summary() {
    return summary;
  }

  /**
   * The routes when there is an index for each of these days, some of which only other shards have.
   */
  int @Nullable [] among(List<Integer> allDays) {
    List<Integer> days = summary.days();
    if (routes == null || days.equals(allDays)) {
      return routes;
    }
    int[] indices = days.stream().mapToInt(day -> Collections.binarySearch(allDays, day)).toArray();
    return Arrays.stream(routes)
        .map(
            route ->
                route < 0
                    ? ~indices[~route]
                    : route / days.size() * allDays.size() + indices[route % days.size()])
        .toArray();
  }

  private static int[] routes(JoinedDocuments documents, IntUnaryOperator routeOfDoc) {
    int[] routes = new int[documents.size()];
    Arrays.parallelSetAll(routes, position -> routeOfDoc.applyAsInt(documents.doc(position)));
    return routes;
  }

  private static Routing routing(Mapping mapping, int shards) {
    Routing own = Routing.of(mapping.settings(), mapping.engine());
    return own.shards() == shards
        ? own
        : new Routing(
            shards, Routing.of(shards, mapping.engine()).routingShards(), own.partitionSize());
  }

  /** A document without the field has no routing value, and goes by its id. */
  private static IntUnaryOperator byValue(
      JoinedDocuments documents, Layout layout, Routing routing) {
    Field field = field(documents, layout);
    Column column = documents.segment().column(field.path());
    ValueFormat format = field.format(null, null);
    IntFunction<String> text;
    if (field.encoding().hasDictionary()) {
      text = index -> format.format(column.dictionary().term((int) column.value(index)));
    } else if (field.encoding().isNumber() && !field.encoding().isFloatingPoint()) {
      text = index -> format.format(column.value(index));
    } else {
      throw layout.refusal("must hold strings or whole numbers, not " + field.typeName());
    }
    return doc ->
        routing.shard(
            documents.segment().id(doc),
            column.start(doc) == column.end(doc) ? null : text.apply(column.start(doc)));
  }

  private static DocumentRoutes byTime(
      JoinedDocuments documents, Layout layout, IntUnaryOperator routeInIndex) {
    Field field = field(documents, layout);
    if (field.type().valueType() != ValueType.DATE) {
      throw layout.refusal("must be a date, not " + field.typeName());
    }
    Column column = documents.segment().column(field.path());
    if (column.valueCount() < documents.size()) {
      throw layout.refusal("is missing from some documents, which would have no index");
    }
    long unit = field.encoding().equals(Encoding.NANOS) ? DAY_NANOS : DAY_MILLIS;
    IntUnaryOperator firstDay =
        doc -> {
          LocalDate day =
              LocalDate.ofEpochDay(Math.floorDiv(column.value(column.start(doc)), unit));
          return (int)
              (layout.kind() == Layout.Kind.DAILY ? day : day.withDayOfMonth(1)).toEpochDay();
        };
    int[] days = Arrays.stream(routes(documents, firstDay)).distinct().sorted().toArray();
    return new DocumentRoutes(
        documents,
        layout,
        Arrays.stream(days).boxed().toList(),
        doc -> {
          int index = Arrays.binarySearch(days, firstDay.applyAsInt(doc));
          int shard = routeInIndex.applyAsInt(doc);
          return shard < 0 ? ~index : shard * days.length + index;
        });
  }

  private static Field field(JoinedDocuments documents, Layout layout) {
    Field field = documents.mapping().field(layout.field());
    if (field == null) {
      throw layout.withoutValues();
    }
    if (documents.segment().column(field.path()).isMultiValued() || field.nestedPath() != null) {
      throw layout.refusal("has several values in one document");
    }
    return field;
  }
}
