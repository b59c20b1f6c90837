package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.BitMixer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.analysis.Regexes;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.column.TermWalk;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** The {@code include} and {@code exclude} of a terms aggregation. */
public record TermFilter(@Nullable Rule include, @Nullable Rule exclude) {
  static final TermFilter NONE = new TermFilter(null, null);

  /** A set of terms. */
  public sealed interface Rule {
    /** Tests keys of this style. */
    Predicate<Object> bind(KeyStyle style, ShardContext shard);
  }

  record Pattern(String aggregation, String regex) implements Rule {
    @Override
    public Predicate<Object> bind(KeyStyle style, ShardContext shard) {
      if (style.kind() != KeyStyle.Kind.STRING || !style.format().isRaw()) {
        throw EngineException.illegalArgument(
            "Aggregation [%s] cannot support regular expression style include/exclude settings as they can only be applied to string fields. Use an array of values for include/exclude clauses"
                .formatted(aggregation));
      }
      return new Matcher(compile(shard.reader().settings().integer(Setting.MAX_REGEX_LENGTH)));
    }

    private ByteRunAutomaton compile(int maxLength) {
      if (regex.length() > maxLength) {
        throw EngineException.illegalArgument(
            "The length of regex [%d] used in the request has exceeded the allowed maximum of [%d]. This maximum can be set by changing the [index.max_regex_length] index level setting."
                .formatted(regex.length(), maxLength));
      }
      try {
        return new ByteRunAutomaton(
            Operations.determinize(
                Regexes.compile(regex, RegExp.ALL), Operations.DEFAULT_DETERMINIZE_WORK_LIMIT));
      } catch (IllegalArgumentException | TooComplexToDeterminizeException e) {
        throw EngineException.illegalArgument(
            "bad regular expression [" + regex + "]: " + e.getMessage());
      }
    }
  }

  private static final class Matcher implements Predicate<Object> {
    private final ByteRunAutomaton automaton;

    Matcher(ByteRunAutomaton automaton) {
      this.automaton = automaton;
    }

    @Override
    public boolean test(Object key) {
      return key instanceof BytesRef term && automaton.run(term.bytes, term.offset, term.length);
    }
  }

  private record KeySet(Set<Object> keys) implements Predicate<Object> {
    @Override
    public boolean test(Object key) {
      return keys.contains(key);
    }
  }

  record Listed(List<String> terms) implements Rule {
    @Override
    public Predicate<Object> bind(KeyStyle style, ShardContext shard) {
      Set<Object> keys =
          terms.stream().map(term -> key(term, style, shard)).collect(Collectors.toSet());
      return new KeySet(keys);
    }

    private static Object key(String term, KeyStyle style, ShardContext shard) {
      return switch (style.kind()) {
        case LONG, UNSIGNED_LONG -> style.format().parseLong(term, false, shard::nowMillis);
        case DOUBLE -> new ValueFormat.Raw().parseDouble(term, false, shard::nowMillis);
        default -> style.format().parseBytes(term);
      };
    }
  }

  record Partition(int number, int count) implements Rule {
    private static final int STRING_HASH_SEED = 31;

    private static Partition parse(Options options) {
      if (!options.has("partition") || !options.has("num_partitions")) {
        throw options.error("needs both [partition] and [num_partitions]");
      }
      Partition partition =
          new Partition(options.integer("partition", 0), options.integer("num_partitions", 0));
      if (partition.number < 0 || partition.number >= partition.count) {
        throw options.error("Partition must be >=0 and < numPartition which is " + partition.count);
      }
      return partition;
    }

    @Override
    public Predicate<Object> bind(KeyStyle style, ShardContext shard) {
      return key -> Math.floorMod(hash(key, style), count) == number;
    }

    private static long hash(Object key, KeyStyle style) {
      if (key instanceof BytesRef term) {
        return StringHelper.murmurhash3_x86_32(term, STRING_HASH_SEED);
      }
      return BitMixer.mix64(
          key instanceof Double number
              ? Encoding.encodeDouble(number)
              : ((Number) style.plain(key)).longValue());
    }
  }

  /** The filter for keys of one style. */
  static final class Bound implements Predicate<Object> {
    private final @Nullable Predicate<Object> included;
    private final @Nullable Predicate<Object> excluded;

    private Bound(@Nullable Predicate<Object> included, @Nullable Predicate<Object> excluded) {
      this.included = included;
      this.excluded = excluded;
    }

    @Override
    public boolean test(Object key) {
      return (included == null || included.test(key)) && (excluded == null || !excluded.test(key));
    }

    /** Whether a dictionary can be searched for what passes, without testing each term. */
    boolean searchesDictionary() {
      return (included == null || included instanceof Matcher || included instanceof KeySet)
          && (excluded == null || excluded instanceof Matcher);
    }

    /** The ordinals that pass. Only if {@link #searchesDictionary}. */
    FixedBitSet passing(Dictionary terms) {
      FixedBitSet passing =
          new FixedBitSet(terms.size() + 1); // So that a search may start at the end.
      if (included instanceof Matcher matcher) {
        for (long ordinal : TermWalk.accepted(terms, matcher.automaton)) {
          passing.set((int) ordinal);
        }
      } else if (included instanceof KeySet listed) {
        listed.keys().stream()
            .mapToInt(key -> key instanceof BytesRef term ? terms.find(term) : -1)
            .filter(ordinal -> ordinal >= 0)
            .forEach(passing::set);
      } else {
        passing.set(0, terms.size());
      }
      if (excluded instanceof Matcher matcher) {
        for (long ordinal : TermWalk.accepted(terms, matcher.automaton, passing::nextSetBit)) {
          passing.clear((int) ordinal);
        }
      }
      return passing;
    }
  }

  static TermFilter parse(Options options, Definition definition) {
    Rule include = rule(options, "include", definition);
    Rule exclude = rule(options, "exclude", definition);
    if (exclude instanceof Partition) {
      throw options.invalid("exclude", "a regular expression or an array");
    }
    if (include instanceof Partition && exclude != null) {
      throw options.error("Cannot specify any excludes when using a partition-based include");
    }
    if (include != null
        && exclude != null
        && include instanceof Pattern != exclude instanceof Pattern
        && !definition.engine().has(TermsTraits.MIXED_TERM_FILTERS)) {
      throw options.error(
          "Cannot mix a regular expression and an array in [include] and [exclude]");
    }
    return new TermFilter(include, exclude);
  }

  /** Tests keys of this style, or is null if all pass. */
  @Nullable Predicate<Object> bind(KeyStyle style, ShardContext shard) {
    if (equals(NONE) || style.kind() == KeyStyle.Kind.UNMAPPED) {
      return null;
    }
    return new Bound(
        include == null ? null : include.bind(style, shard),
        exclude == null ? null : exclude.bind(style, shard));
  }

  private static @Nullable Rule rule(Options options, String name, Definition definition) {
    JsonNode value = options.node(name);
    if (value == null || value.isTextual()) {
      return value == null ? null : new Pattern(definition.name(), value.asText());
    }
    if (value.isValueNode()) {
      throw options.invalid(name, "a regular expression or an array");
    }
    return value.isArray()
        ? new Listed(options.strings(name))
        : options.object(name, Partition::parse);
  }
}
