package dev.shardlab.hits.suggest;

import dev.shardlab.analysis.AnalyzedText;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.spell.SuggestWord;

/** {@code term}: for each word of the text, the field's terms that are spelt like it. */
public record TermSuggester(SpellCheck spelling) implements Suggester {
  private static final String FREQUENCY = "freq";

  @Override
  public String type() {
    return "term";
  }

  @Override
  public List<SuggestEntry> suggest(Task task) throws IOException {
    IndexReader postings = SpellCheck.postings(task.field, task.context);
    List<SuggestEntry> entries = new ArrayList<>();
    for (AnalyzedText.TokenSpan token :
        new AnalyzedText(task.analyzer, task.asked.text()).tokens()) {
      task.context.budget().check();
      SuggestWord[] words =
          spelling.similar(
              new Term(task.field.path(), token.term()),
              task.asked.shardSize(),
              spelling.minDocFrequency(),
              postings);
      entries.add(
          new SuggestEntry(
              token.term().utf8ToString(),
              token.start(),
              token.end() - token.start(),
              SuggestEntry.NO_CUTOFF,
              Stream.of(words).map(word -> option(word.string, word.score, word.freq)).toList()));
    }
    return entries;
  }

  @Override
  public Stream<SuggestOption> merge(List<SuggestOption> options) {
    Comparator<SuggestOption> byFrequency = Comparator.comparingInt(option -> -frequency(option));
    Comparator<SuggestOption> order =
        spelling.sort() == SpellCheck.Order.SCORE
            ? SuggestOption.BY_SCORE.thenComparing(byFrequency)
            : byFrequency.thenComparing(SuggestOption.BY_SCORE);
    return SuggestOption.mergeEqual(
            options,
            (one, other) ->
                option(
                    one.text(),
                    Math.max(one.score(), other.score()),
                    frequency(one) + frequency(other)))
        .sorted(order.thenComparing(SuggestOption.BY_TEXT));
  }

  private static SuggestOption option(String text, float score, int frequency) {
    return new SuggestOption(
        text, score, Json.object().put("score", score).put(FREQUENCY, frequency));
  }

  private static int frequency(SuggestOption option) {
    return option.details().path(FREQUENCY).asInt();
  }
}
