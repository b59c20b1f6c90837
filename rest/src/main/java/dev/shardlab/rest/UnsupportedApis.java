package dev.shardlab.rest;

import dev.shardlab.engine.EngineException;
import java.util.List;
import java.util.Set;

/** Parts of the engines' API that Shardlab lacks, so that they are refused by name. */
final class UnsupportedApis {
  /** Each is the first word of a path, or the word after the index. */
  static final Set<String> NAMES =
      Set.of(
          """
          _async_search _block _cat _clone _close _cluster _data_stream _eql _explain _ilm _ingest \
          _knn_search _license _ml _mtermvectors _nodes _open _plugins _query _rank_eval \
          _recovery _render _resolve _rollover _rollup _search _search_shards _security _segments \
          _shard_stores _shrink _snapshot _split _sql _tasks _terms_enum _termvectors _transform _xpack"""
              .split(" "));

  private UnsupportedApis() {}

  /** For a path that no route has. */
  static void refuse(List<String> path) {
    for (int word = 0; word < Math.min(2, path.size()); word++) {
      if (NAMES.contains(path.get(word))) {
        throw EngineException.unsupported(
            "the API [" + String.join("/", path.subList(word, path.size())) + "]");
      }
    }
  }
}
