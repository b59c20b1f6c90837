package dev.shardlab.hits.highlight;

import dev.shardlab.analysis.AnalyzedText.TokenSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/** The terms allowed at each position of a phrase, and those positions. */
record Phrase(List<Set<BytesRef>> terms, List<Integer> offsets, int slop) {
  /** The tokens of each occurrence in an analysed text. With slop, their order is free. */
  List<List<TokenSpan>> find(List<TokenSpan> text) {
    List<List<TokenSpan>> found = new ArrayList<>();
    for (int first = 0; first < text.size(); first++) {
      List<TokenSpan> matches = startingAt(text, first);
      if (matches.size() == terms.size()) {
        found.add(matches);
      }
    }
    return found;
  }

  private List<TokenSpan> startingAt(List<TokenSpan> text, int first) {
    int origin = text.get(first).position();
    long reach = (long) offsets.get(offsets.size() - 1) - offsets.get(0) + slop;
    boolean[] filled = new boolean[terms.size()];
    List<TokenSpan> matches = new ArrayList<>();
    for (TokenSpan token : text.subList(first, text.size())) {
      if (token.position() - origin > reach || matches.size() == filled.length) {
        break;
      }
      if (fill(filled, token, token.position() - origin)) {
        matches.add(token);
      } else if (matches.isEmpty()) {
        break;
      }
    }
    return matches;
  }

  private boolean fill(boolean[] filled, TokenSpan token, int distance) {
    for (int place = 0; place < filled.length; place++) {
      boolean reachable = slop > 0 || distance == offsets.get(place) - offsets.get(0);
      if (!filled[place] && reachable && terms.get(place).contains(token.term())) {
        filled[place] = true;
        return true;
      }
    }
    return false;
  }
}
