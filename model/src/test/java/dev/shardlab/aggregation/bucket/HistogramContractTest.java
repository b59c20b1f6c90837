package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.buckets;
import static dev.shardlab.aggregation.bucket.Naive.group;
import static dev.shardlab.aggregation.bucket.Naive.withSum;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.time.Interval;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

class HistogramContractTest extends AggregationContract {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(Shortcut.HISTOGRAM_TABLE, Shortcut.BLOCK_BUCKETS, Shortcut.SEGMENT_RANGE_COUNTS);
  }

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            withSum(
                "'histogram': {'field': 'price', 'interval': 7.5, 'offset': 1, 'min_doc_count': 2}"),
            docs ->
                buckets(
                    group(docs, doc -> Stream.of(Math.floor((doc.price() - 1) / 7.5) * 7.5 + 1))
                        .entrySet()
                        .stream()
                        .filter(group -> group.getValue().size() >= 2))),
        Case.of(
            withSum(
                "'histogram': {'field': 'count', 'interval': 4, 'extended_bounds': {'min': -19, 'max': 40}}"),
            docs -> {
              Map<Double, List<Doc>> groups =
                  group(
                      docs,
                      doc ->
                          Stream.ofNullable(doc.count())
                              .map(count -> 4.0 * Math.floorDiv(count, 4)));
              IntStream.rangeClosed(-5, 10)
                  .forEach(position -> groups.putIfAbsent(4.0 * position, List.of()));
              return buckets(groups);
            }),
        // Too many possible buckets for a table.
        Case.of(
            withSum(
                "'histogram': {'field': 'sizes', 'interval': 10, 'min_doc_count': 1, 'hard_bounds': {'min': 0}, 'order': {'_key': 'desc'}}"),
            docs ->
                buckets(
                    group(
                            docs,
                            doc ->
                                doc.sizes().stream()
                                    .filter(size -> size >= 0)
                                    .map(size -> 10.0 * Math.floorDiv(size, 10)))
                        .descendingMap())),
        Case.of(
            withSum(
                "'date_histogram': {'field': 'at', 'calendar_interval': 'day', 'time_zone': 'America/New_York', 'min_doc_count': 1}"),
            docs ->
                buckets(
                    group(
                        docs,
                        doc ->
                            Stream.of(
                                Instant.ofEpochMilli(doc.at())
                                        .atZone(NEW_YORK)
                                        .toLocalDate()
                                        .atStartOfDay(NEW_YORK)
                                        .toEpochSecond()
                                    * 1000)))),
        Case.of(
            withSum(
                "'date_histogram': {'field': 'at', 'fixed_interval': '10d', 'offset': '-1ms', 'min_doc_count': 1, 'order': {'_count': 'desc'}}"),
            docs ->
                buckets(
                    group(docs, doc -> Stream.of((doc.at() + 1) / 864_000_000 * 864_000_000 - 1))
                        .entrySet()
                        .stream()
                        .sorted(Comparator.comparingInt(group -> -group.getValue().size())))),
        Case.of(
            withSum(
                "'auto_date_histogram': {'field': 'at', 'buckets': 13, 'minimum_interval': 'day'}"),
            HistogramContractTest::daysOrWeeks));
  }

  /** The documents span at most 90 days, so 13 weeks from the first day always hold them. */
  private static Object daysOrWeeks(List<Doc> docs) {
    long first = docs.stream().mapToLong(doc -> doc.at() / Interval.DAY_MILLIS).min().orElse(0);
    long last = docs.stream().mapToLong(doc -> doc.at() / Interval.DAY_MILLIS).max().orElse(-1);
    long days = last - first < 13 ? 1 : 7;
    Map<Long, List<Doc>> groups =
        group(
            docs,
            doc ->
                Stream.of(
                    (first + (doc.at() / Interval.DAY_MILLIS - first) / days * days)
                        * Interval.DAY_MILLIS));
    LongStream.iterate(first, day -> day <= last, day -> day + days)
        .forEach(day -> groups.putIfAbsent(day * Interval.DAY_MILLIS, List.of()));
    return Map.of("interval", days + "d", "buckets", buckets(groups).get("buckets"));
  }
}
