package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.TermTable;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.ShardScript;
import dev.shardlab.script.Script;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** {@code _script}. */
public record ScriptSort(Script script, Type type, boolean descending) implements SortKey {
  public enum Type {
    NUMBER,
    STRING
  }

  static ScriptSort parse(Options options, ParseContext context) {
    options.unsupported("nested", "nested_path", "nested_filter");
    options.required("type");
    boolean descending = Sort.isDescending(options, false);
    Type type = options.choice("type", Type.NUMBER);
    // A script gives one value, so every mode that is allowed gives that one.
    if (SortMode.parse(options, descending).isArithmetic() && type == Type.STRING) {
      throw options.invalid("mode", "min or max for a string");
    }
    return new ScriptSort(Script.parse(options, "script", context.scripts()), type, descending);
  }

  @Override
  public Stream<FieldRead> reads() {
    return script.reads();
  }

  @Override
  public KeyReader bind(ShardContext context) {
    ShardScript bound = new ShardScript(context, script);
    return type == Type.NUMBER ? new Numbers(bound) : new Strings(bound);
  }

  private record Numbers(ShardScript script) implements DoubleKeyReader {
    @Override
    public double real(int segment, int doc) {
      return script.on(segment).runAsDouble(doc);
    }

    @Override
    public void read(int segment, int[] docs, int count, long[] into) {
      if (!script.on(segment).runAllAsDoubles(docs, count, into)) {
        DoubleKeyReader.super.read(segment, docs, count, into);
      }
    }
  }

  /** Gives each string a number when it is first seen. Comparing two needs a look-up. */
  private static final class Strings implements KeyReader {
    private final ShardScript script;
    private final TermTable terms = new TermTable();

    Strings(ShardScript script) {
      this.script = script;
    }

    @Override
    public long of(int segment, int doc) {
      return terms.add(new BytesRef(script.on(segment).runAsString(doc)));
    }

    @Override
    public long parse(JsonNode value) {
      return terms.add(new BytesRef(value.asText()));
    }

    @Override
    public SortValue value(long key) {
      BytesRef term = terms.term((int) key);
      return SortValue.term(term, term.utf8ToString());
    }

    @Override
    public Comparator<Long> order() {
      return Comparator.comparing(key -> terms.term(key.intValue()));
    }
  }
}
