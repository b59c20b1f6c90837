package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.Collector;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.values.MemoizedFunction;
import dev.shardlab.aggregation.values.OptionValues;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.column.Dictionary;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A bucket for each range or CIDR block of addresses. */
public record IpRange(ValuesSource source, List<Ends> ranges, boolean keyed, Aggregations children)
    implements RangeBuckets {
  /** The addresses from {@code from} up to but without {@code to}. An open end is null. */
  public record Ends(@Nullable String key, @Nullable BytesRef from, @Nullable BytesRef to) {
    private static final Comparator<Ends> ORDER =
        Comparator.comparing(Ends::from, Comparator.nullsFirst(Comparator.<BytesRef>naturalOrder()))
            .thenComparing(Ends::to, Comparator.nullsLast(Comparator.<BytesRef>naturalOrder()));

    static Ends parse(Options range) {
      String key = range.string("key");
      BytesRef from = OptionValues.parsed(range, "from", IpAddresses::parse);
      BytesRef to = OptionValues.parsed(range, "to", IpAddresses::parse);
      IpAddresses.Cidr block = OptionValues.parsed(range, "mask", IpAddresses::parseCidr);
      if (!range.unread().isEmpty()) {
        throw EngineException.parsing("Unexpected ip range parameter: " + range.unread());
      }
      if (block == null) {
        return new Ends(key, from, to);
      }
      boolean fromStart = block.first().equals(new BytesRef(new byte[IpAddresses.BYTES]));
      return new Ends(
          key == null ? range.string("mask") : key,
          fromStart ? null : block.first(),
          IpAddresses.next(block.last()));
    }

    Label label() {
      ObjectNode ends = Json.object();
      if (from != null) {
        ends.put("from", IpAddresses.format(from));
      }
      if (to != null) {
        ends.put("to", IpAddresses.format(to));
      }
      return new Label(
          key != null ? key : ends.path("from").asText("*") + "-" + ends.path("to").asText("*"),
          ends);
    }
  }

  static IpRange parse(Options options, Definition definition) {
    ValuesSource source = ValuesSource.parse(options, definition);
    boolean keyed = options.flag("keyed", false);
    List<Ends> ranges =
        RangeBuckets.parseRanges(options, Ends::parse).stream().sorted(Ends.ORDER).toList();
    return new IpRange(source, ranges, keyed, definition.children());
  }

  @Override
  public boolean isListedInGaps(Engine engine) {
    return engine.has(BucketTraits.IP_RANGES_IN_EMPTY_BUCKETS);
  }

  @Override
  public String type() {
    return "ip_range";
  }

  @Override
  public Stream<FieldRead> reads() {
    return source.reads(FieldRead.Use.IP);
  }

  @Override
  public Collector<Labelled<List<Label>>> collector(ShardContext shard, int owners) {
    Values values = source.bind(shard, ValueType.IP, Set.of(ValueType.IP));
    Dictionary addresses = values.dictionary();
    // Ordinals ascend as addresses do. Without a dictionary, an address is replaced by the number
    // of the ranges' ends that are not above it.
    List<BytesRef> ends =
        ranges.stream()
            .flatMap(range -> Stream.of(range.from, range.to))
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    ToIntFunction<BytesRef> rank = address -> Math.abs(Collections.binarySearch(ends, address) + 1);
    MemoizedFunction ranks = new MemoizedFunction(ordinal -> rank.applyAsInt(values.term(ordinal)));
    ToIntFunction<BytesRef> position = addresses == null ? rank : addresses::countBefore;
    RangeLayer.Span domain =
        new RangeLayer.Span(0, addresses == null ? ends.size() : addresses.size());
    List<RangeLayer.Span> spans =
        ranges.stream()
            .map(
                range ->
                    new RangeLayer.Span(
                        range.from == null ? 0 : position.applyAsInt(range.from),
                        range.to == null ? domain.last() : position.applyAsInt(range.to) - 1))
            .toList();
    BucketCollector buckets = new BucketCollector(children, shard, owners, 0, ranges.size() - 1);
    return Labelled.collector(
        RangeCollector.of(
            values,
            addresses == null ? ranks::apply : null,
            RangeLayer.assign(spans, domain, shard),
            buckets),
        ranges.stream().map(Ends::label).toList(),
        true);
  }
}
