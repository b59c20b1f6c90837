package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.IpAddresses;
import org.jspecify.annotations.Nullable;

/** {@code ip}: the 16 bytes of an IPv6 address. */
final class IpType extends FieldType {
  IpType(Parameters parameters) {
    super(parameters, ValueType.IP, Encoding.BYTES);
    parameters.acceptCommon();
    parameters.acceptIgnoreMalformed();
    acceptNullValueAsText(IpAddresses::parse);
    parameters.acceptDimension();
    allow(Capability.KNOWN_CARDINALITY);
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(IpAddresses.parse(value.text()));
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    if (!value.contains("/")) {
      return super.termQuery(value, context);
    }
    IpAddresses.Cidr block = IpAddresses.parseCidr(value);
    return new Match.TermsBetween(block.first(), true, block.last(), true);
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    return Match.TermsBetween.of(bounds, IpAddresses::parse);
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    return new Sorting(Sorting.KeyKind.TERMS, format(null, null));
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return TextNode.valueOf(IpAddresses.format(IpAddresses.parse(value.text())));
  }
}
