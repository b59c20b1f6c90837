package dev.shardlab.script.syntax;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields that a script reads, from its tokens. */
public final class ScriptReads {
  private ScriptReads() {}

  /** A name that the script computes could be any, and so could one in {@code _source}. */
  public static Stream<FieldRead> of(String source) {
    List<Token> tokens;
    try {
      tokens = Lexer.split(source);
    } catch (ScriptError e) {
      return Stream.empty(); // It will not compile, and says why then.
    }
    Stream.Builder<FieldRead> reads = Stream.builder();
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (token.is(MetaFields.SOURCE) || MetaFields.SOURCE.equals(token.value())) {
        reads.add(FieldRead.SOURCE).add(FieldRead.ANYTHING);
      } else if (token.is("doc") || isFieldFunction(tokens, at)) {
        List<Token> after = tokens.subList(at + 1, tokens.size());
        String name = token.is("doc") ? constantName(after) : constantArgument(after);
        reads.add(
            name == null ? FieldRead.ANYTHING : FieldRead.optional(name, FieldRead.Use.SCRIPT));
      }
    }
    return reads.build();
  }

  /** The name in {@code ['name']} or {@code .containsKey('name')}, if the tokens start so. */
  private static @Nullable String constantName(List<Token> tokens) {
    boolean isCall =
        tokens.size() > 4
            && tokens.get(0).is(".")
            && (tokens.get(1).is("containsKey") || tokens.get(1).is("get"))
            && tokens.get(2).is("(")
            && tokens.get(4).is(")");
    boolean isIndex = tokens.size() > 2 && tokens.get(0).is("[") && tokens.get(2).is("]");
    return (isCall || isIndex) && tokens.get(isCall ? 3 : 1).value() instanceof String name
        ? name
        : null;
  }

  private static boolean isFieldFunction(List<Token> tokens, int at) {
    return (tokens.get(at).is("field") || tokens.get(at).is("$"))
        && at + 1 < tokens.size()
        && tokens.get(at + 1).is("(");
  }

  /** The name in {@code ('name')} or {@code ('name', fallback)}, if the tokens start so. */
  private static @Nullable String constantArgument(List<Token> tokens) {
    return tokens.size() > 2
            && (tokens.get(2).is(")") || tokens.get(2).is(","))
            && tokens.get(1).value() instanceof String name
        ? name
        : null;
  }
}
