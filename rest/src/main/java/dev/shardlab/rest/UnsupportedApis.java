package dev.shardlab.rest;

import dev.shardlab.engine.EngineException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Parts of the engines' API that Shardlab lacks, so that they are refused by name. Each name is the
 * first word of a path, or the word after the index.
 */
final class UnsupportedApis {
  /** At most the calls of {@link AbsentResourceHandlers} are answered. */
  private static final Set<String> ABSENT =
      words(
          """
          _application _async_search _autoscaling _ccr _clone _connector _dangling
          _disk_usage _downsample _enrich _eql _features _field_usage_stats
          _fleet _graph _health_report _ilm _inference _info _knn_search _license _list
          _logstash _migration _ml _monitoring _mvt _opendistro _plugins _query
          _query_rules _rank_eval _recovery _reload_search_analyzers _remotestore
          _rollup _script_context _script_language _searchable_snapshots
          _security _segments _shard_stores _shrink _slm _snapshot _split _sql _ssl _synonyms
          _terms_enum _text_structure _transform _upgrade _watcher _wlm _xpack""");

  /** Some of their paths are implemented. */
  private static final Set<String> PARTIAL =
      words(
          "_cat _cluster _data_stream _delete_by_query _ingest _msearch _nodes _reindex _resolve _search _update_by_query");

  private UnsupportedApis() {}

  static Set<String> names() {
    Set<String> names = new HashSet<>(ABSENT);
    names.addAll(PARTIAL);
    return names;
  }

  /** For a request that no route takes. */
  static void refuse(List<String> path, boolean hasOtherMethods) {
    for (int word = 0; word < Math.min(2, path.size()); word++) {
      String name = path.get(word);
      if (ABSENT.contains(name) || (!hasOtherMethods && PARTIAL.contains(name))) {
        throw refusal(String.join("/", path.subList(word, path.size())));
      }
    }
  }

  /** For a path that another route would take for the name of something. */
  static void register(Router router, String methods, String api, String... parameters) {
    router.add(
        methods + " /" + api,
        request -> {
          throw refusal(api);
        },
        parameters);
  }

  private static EngineException refusal(String api) {
    return EngineException.unsupported("the API [" + api + "]");
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s"));
  }
}
