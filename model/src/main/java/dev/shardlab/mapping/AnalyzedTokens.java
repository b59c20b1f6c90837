package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.settings.Setting;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionLengthAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** The tokens that one analyzer makes of the texts of an {@code _analyze} request. */
final class AnalyzedTokens {
  /** These are always shown, under names of their own. */
  private static final Set<Class<?>> STANDARD_ATTRIBUTES =
      Set.of(
          CharTermAttribute.class,
          OffsetAttribute.class,
          PositionIncrementAttribute.class,
          TypeAttribute.class);

  private final ArrayNode tokens = Json.array();
  private final AllocationTracker meter = new AllocationTracker();
  private final int maxTokens;
  private final Predicate<String> showsAttribute;
  private int position = -1;
  private int offset;

  /** {@code showsAttribute} chooses among the other attributes of a token, by name. */
  AnalyzedTokens(int maxTokens, Predicate<String> showsAttribute) {
    this.maxTokens = maxTokens;
    this.showsAttribute = showsAttribute;
  }

  /** {@code gap} is the number of positions between two texts. */
  ArrayNode of(Analyzer analyzer, List<String> texts, int gap) {
    texts.forEach(
        text -> TokenStreams.walk(analyzer, text, this::add, end -> skipToNextText(end, gap)));
    return tokens;
  }

  private void add(TokenStream token) {
    if (tokens.size() == maxTokens) {
      throw EngineException.illegalArgument(
          "The number of tokens produced by calling _analyze has exceeded the allowed maximum of [%d]. This limit can be set by changing the [%s] index level setting."
              .formatted(maxTokens, Setting.MAX_ANALYZED_TOKENS.key()));
    }
    meter.add(token.addAttribute(CharTermAttribute.class).length());
    position += token.addAttribute(PositionIncrementAttribute.class).getPositionIncrement();
    OffsetAttribute offsets = token.addAttribute(OffsetAttribute.class);
    ObjectNode json =
        tokens
            .addObject()
            .put("token", token.addAttribute(CharTermAttribute.class).toString())
            .put("start_offset", offset + offsets.startOffset())
            .put("end_offset", offset + offsets.endOffset())
            .put("type", token.addAttribute(TypeAttribute.class).type())
            .put("position", position);
    int length = token.addAttribute(PositionLengthAttribute.class).getPositionLength();
    if (length > 1) {
      json.put("positionLength", length);
    }
    token.reflectWith(
        (attribute, name, value) -> {
          if (!STANDARD_ATTRIBUTES.contains(attribute) && showsAttribute.test(name)) {
            if (value instanceof Boolean flag) {
              json.put(name, flag);
            } else if (value instanceof Integer number) {
              json.put(name, number);
            } else {
              json.put(name, Objects.toString(value, null));
            }
          }
        });
  }

  private void skipToNextText(TokenStream end, int gap) {
    offset += end.addAttribute(OffsetAttribute.class).endOffset() + 1;
    position += end.addAttribute(PositionIncrementAttribute.class).getPositionIncrement() + gap;
  }
}
