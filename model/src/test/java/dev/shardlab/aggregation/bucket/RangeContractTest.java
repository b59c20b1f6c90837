package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.bucketsWhere;
import static dev.shardlab.aggregation.bucket.Naive.withSum;

import dev.shardlab.aggregation.AggregationContract;
import java.time.Instant;
import java.util.List;

class RangeContractTest extends AggregationContract {
  private static final long FEBRUARY_IN_TOKYO =
      Instant.parse("2026-01-31T15:00:00Z").toEpochMilli();

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            withSum(
                "'range': {'field': 'price', 'ranges': [{'from': 50}, {'to': 0}, {'from': -5.5, 'to': 60}, {'from': 9, 'to': 2}]}"),
            docs ->
                bucketsWhere(
                    docs,
                    List.of(
                        doc -> doc.price() < 0,
                        doc -> doc.price() >= -5.5 && doc.price() < 60,
                        doc -> false,
                        doc -> doc.price() >= 50))),
        Case.of(
            withSum(
                "'range': {'field': 'sizes', 'missing': 0, 'ranges': [{'to': 0}, {'from': 0, 'to': 3000009}]}"),
            docs ->
                bucketsWhere(
                    docs,
                    List.of(
                        doc -> doc.sizes().stream().anyMatch(size -> size < 0),
                        doc ->
                            doc.sizes().isEmpty()
                                || doc.sizes().stream()
                                    .anyMatch(size -> size >= 0 && size < 3_000_009)))),
        Case.of(
            withSum(
                "'date_range': {'field': 'at', 'time_zone': 'Asia/Tokyo', 'ranges': [{'to': '2026-01-09||+1M/M'}, {'from': '2026-02-01'}]}"),
            docs ->
                bucketsWhere(
                    docs,
                    List.of(
                        doc -> doc.at() < FEBRUARY_IN_TOKYO,
                        doc -> doc.at() >= FEBRUARY_IN_TOKYO))),
        Case.of(
            withSum(
                "'ip_range': {'field': 'ip', 'ranges': [{'mask': '10.0.1.0/24'}, {'to': '10.0.2.0'}]}"),
            docs ->
                bucketsWhere(
                    docs,
                    List.of(
                        doc -> doc.ip().matches("10\\.0\\.[01]\\..*"),
                        doc -> doc.ip().startsWith("10.0.1.")))),
        Case.of(
            withSum(
                "'geo_distance': {'field': 'place', 'origin': '90,0', 'unit': 'km', 'ranges': [{'to': 10007.557}, {'from': 10007.557}]}"),
            docs -> bucketsWhere(docs, List.of(doc -> doc.lat() > 0, doc -> doc.lat() < 0))));
  }
}
