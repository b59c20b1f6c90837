package dev.shardlab.hits.suggest;

import dev.shardlab.hits.HitsRequest;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;

/** A kind of suggestion, with its own options. */
public sealed interface Suggester permits TermSuggester, PhraseSuggester, CompletionSuggester {
  /** A suggestion on one shard, with its field and analyzer looked up. */
  final class Task {
    final Suggestion asked;
    final Field field;
    final Analyzer analyzer;
    final ShardContext context;
    final HitsRequest shown;

    Task(
        Suggestion asked, Field field, Analyzer analyzer, ShardContext context, HitsRequest shown) {
      this.asked = asked;
      this.field = field;
      this.analyzer = analyzer;
      this.context = context;
      this.shown = shown;
    }
  }

  /** As {@code typed_keys} shows it. */
  String type();

  List<SuggestEntry> suggest(Task task) throws IOException;

  /** The options that several shards gave for one entry, best first. */
  Stream<SuggestOption> merge(List<SuggestOption> options);
}
