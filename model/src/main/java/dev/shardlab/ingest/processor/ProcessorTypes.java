package dev.shardlab.ingest.processor;

import static java.util.Map.entry;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.ingest.IngestDocument;
import dev.shardlab.ingest.IngestProcessor;
import dev.shardlab.ingest.ProcessorOptions;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The processors that work on a document alone. Those that run others are in the pipeline's
 * package.
 */
public final class ProcessorTypes {
  private static final Map<String, Function<ProcessorOptions, IngestProcessor>> COMMON =
      Map.ofEntries(
          entry("append", FieldProcessors::append),
          entry("bytes", StringProcessors::bytes),
          entry("convert", ConvertProcessor::parse),
          entry("csv", CsvProcessor::parse),
          entry("date", DateProcessors::date),
          entry("date_index_name", DateProcessors::indexName),
          entry("dissect", DissectProcessor::parse),
          entry("dot_expander", StructureProcessors::dotExpander),
          entry("drop", options -> IngestDocument::drop),
          entry("fail", FieldProcessors::fail),
          entry("grok", GrokProcessor::parse),
          entry("gsub", StringProcessors::gsub),
          entry("html_strip", StringProcessors::htmlStrip),
          entry("join", StructureProcessors::join),
          entry("json", StructureProcessors::json),
          entry("kv", KeyValueProcessor::parse),
          entry("lowercase", StringProcessors::lowercase),
          entry("remove", FieldProcessors::remove),
          entry("rename", FieldProcessors::rename),
          entry("set", FieldProcessors::set),
          entry("sort", StructureProcessors::sort),
          entry("split", StructureProcessors::split),
          entry("trim", StringProcessors::trim),
          entry("uppercase", StringProcessors::uppercase),
          entry("urldecode", StringProcessors::urlDecode));

  private static final Map<String, Function<ProcessorOptions, IngestProcessor>> OPENSEARCH =
      Map.of(
          "copy", FieldProcessors::copy,
          "fingerprint", FingerprintProcessor::parse,
          "remove_by_pattern", FieldProcessors::removeByPattern);

  /** Some engine has each. Elasticsearch's {@code fingerprint} is another than OpenSearch's. */
  private static final Set<String> UNSUPPORTED =
      Set.of(
          """
          attachment circle community_id enrich fingerprint geo_grid geoip inference ip2geo ip_location
          ml_inference network_direction redact registered_domain reroute set_security_user sparse_encoding
          terminate text_chunking text_embedding text_image_embedding uri_parts user_agent"""
              .split("\\s"));

  private ProcessorTypes() {}

  public static IngestProcessor parse(String type, ProcessorOptions options) {
    boolean isOpenSearch = options.engineHas(IngestTraits.OPENSEARCH_PROCESSORS);
    var parser = COMMON.getOrDefault(type, isOpenSearch ? OPENSEARCH.get(type) : null);
    if (parser != null) {
      return parser.apply(options);
    }
    throw UNSUPPORTED.contains(type)
        ? EngineException.unsupported("the processor [" + type + "]")
        : options.error("No processor type exists with name [" + type + "]");
  }
}
