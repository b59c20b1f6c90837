package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.HitsRequest;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a search's {@code suggest}.
 *
 * @param analyzer null for the field's search analyzer
 */
public record Suggestion(
    String name,
    String text,
    String field,
    @Nullable String analyzer,
    int size,
    int shardSize,
    Suggester suggester) {
  static final int MAX_SIZE = 10_000;
  private static final int MAX_SUGGESTIONS = 100;
  private static final int MAX_TEXT_LENGTH = 10_000;
  private static final int DEFAULT_SIZE = 5;

  /** In order of name, as the response shows them. */
  public static List<Suggestion> parseAll(Options suggest, ParseContext context) {
    List<String> keys = suggest.unread();
    boolean textIsAName = suggest.node("text") instanceof ObjectNode;
    String sharedText = textIsAName ? null : suggest.string("text");
    List<String> names =
        keys.stream().filter(key -> textIsAName || !key.equals("text")).sorted().toList();
    if (names.size() > MAX_SUGGESTIONS) {
      throw EngineException.illegalArgument(
          "[suggest] takes at most [" + MAX_SUGGESTIONS + "] suggestions");
    }
    return names.stream()
        .map(
            name ->
                Options.read(
                    name,
                    Options.PARSING,
                    suggest.required(name),
                    entry -> parse(name, entry, sharedText, context)))
        .toList();
  }

  private static Suggestion parse(
      String name, Options entry, @Nullable String sharedText, ParseContext context) {
    String text = entry.string("text");
    String prefix = entry.string("prefix");
    String regex = entry.string("regex");
    String type =
        Stream.of("term", "phrase", "completion").filter(entry::has).findFirst().orElse(null);
    if (type == null) {
      throw EngineException.badRequest(
          entry.unread().isEmpty() ? "parse_exception" : "named_object_not_found_exception",
          "suggestion [" + name + "] needs one of [term, phrase, completion]");
    }
    String shown =
        Stream.of(text, prefix, regex, sharedText)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () -> EngineException.illegalArgument("The required text option is missing"));
    if (Stream.of(shown, prefix)
        .anyMatch(given -> given != null && given.length() > MAX_TEXT_LENGTH)) {
      throw EngineException.illegalArgument(
          "the text of a suggestion may have at most " + MAX_TEXT_LENGTH + " characters");
    }
    boolean isRegex = regex != null && text == null && prefix == null;
    String errorType = type.equals("completion") ? Options.X_CONTENT : Options.PARSING;
    return Options.read(
        type,
        errorType,
        entry.required(type),
        options -> {
          Suggester suggester =
              switch (type) {
                case "term" -> new TermSuggester(SpellCheck.parse(options));
                case "phrase" -> PhraseSuggester.parse(options, context);
                default ->
                    CompletionSuggester.parse(
                        options, prefix == null ? shown : prefix, isRegex, context.engine());
              };
          String field = options.string("field");
          if (field == null) {
            throw EngineException.badRequest(
                "parse_exception", "the required field option [field] is missing");
          }
          int size = options.parsing(() -> count(options, "size", DEFAULT_SIZE, 1, MAX_SIZE));
          return new Suggestion(
              name,
              shown,
              field,
              options.string("analyzer"),
              size,
              count(options, "shard_size", Math.max(size, DEFAULT_SIZE), 1, MAX_SIZE),
              suggester);
        });
  }

  static int count(Options options, String name, int fallback, int min, int max) {
    int count = options.integer(name, fallback);
    if (count < min || count > max) {
      throw options.rejection(
          "[%s] must be between %d and %d, but was [%d]".formatted(name, min, max, count));
    }
    return count;
  }

  /** A generator or a collate query may read any field. */
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.SOURCE, FieldRead.ANYTHING);
  }

  /** {@code shown} says what to show of a completion's document. */
  public List<SuggestEntry> onShard(ShardContext context, HitsRequest shown) {
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      throw EngineException.illegalArgument("no mapping found for field [" + field + "]");
    }
    Analyzer chosen =
        analyzer == null
            ? mapped.textSearch().searchAnalyzer()
            : context.reader().mapping().analysis().analyzer(analyzer);
    try {
      List<SuggestEntry> entries =
          suggester.suggest(new Suggester.Task(this, mapped, chosen, context, shown));
      // The words of deleted documents are suggested too, unless the shard has no others.
      return context.reader().snapshot().liveCount() > 0
          ? entries
          : entries.stream().map(SuggestEntry::withoutOptions).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (FuzzyTermsEnum.FuzzyTermsException
        | TooComplexToDeterminizeException
        | IllegalArgumentException e) {
      throw EngineException.illegalArgument("suggestion [" + name + "] failed: " + e.getMessage());
    }
  }

  /** Merges the entries of one or more shards, in their order. */
  public List<SuggestEntry> reduce(List<List<SuggestEntry>> shards) {
    List<SuggestEntry> first = shards.get(0);
    List<SuggestEntry> merged = new ArrayList<>();
    for (int place = 0; place < first.size(); place++) {
      SuggestEntry leader = first.get(place);
      List<SuggestOption> options = new ArrayList<>();
      double cutoff = leader.cutoff();
      for (List<SuggestEntry> shard : shards) {
        if (shard.size() != first.size() || !shard.get(place).text().equals(leader.text())) {
          throw new EngineException(
              500,
              "illegal_state_exception",
              "Can't merge suggest result: the indices analyse the text of ["
                  + name
                  + "] differently");
        }
        options.addAll(shard.get(place).options());
        cutoff = Math.max(cutoff, shard.get(place).cutoff());
      }
      double needed = cutoff;
      Stream<SuggestOption> best = shards.size() == 1 ? options.stream() : suggester.merge(options);
      merged.add(
          new SuggestEntry(
              leader.text(),
              leader.offset(),
              leader.length(),
              cutoff,
              best.filter(option -> option.score() > needed).limit(size).toList()));
    }
    return merged;
  }
}
