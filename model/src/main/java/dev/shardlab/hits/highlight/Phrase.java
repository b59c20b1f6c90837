package dev.shardlab.hits.highlight;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/** The terms allowed at each place of a phrase, and how far those places are from its start. */
record Phrase(List<Set<BytesRef>> terms, List<Integer> offsets, int slop) {
  /** The marks of each occurrence in an analysed text. With slop, their order is free. */
  List<List<Mark>> find(List<Mark> text) {
    List<List<Mark>> found = new ArrayList<>();
    for (int first = 0; first < text.size(); first++) {
      List<Mark> marks = startingAt(text, first);
      if (marks.size() == terms.size()) {
        found.add(marks);
      }
    }
    return found;
  }

  private List<Mark> startingAt(List<Mark> text, int first) {
    int origin = text.get(first).position();
    long reach = (long) offsets.get(offsets.size() - 1) - offsets.get(0) + slop;
    boolean[] filled = new boolean[terms.size()];
    List<Mark> marks = new ArrayList<>();
    for (Mark mark : text.subList(first, text.size())) {
      if (mark.position() - origin > reach || marks.size() == filled.length) {
        break;
      }
      if (fill(filled, mark, mark.position() - origin)) {
        marks.add(mark);
      } else if (marks.isEmpty()) {
        break;
      }
    }
    return marks;
  }

  private boolean fill(boolean[] filled, Mark mark, int distance) {
    for (int place = 0; place < filled.length; place++) {
      boolean reachable = slop > 0 || distance == offsets.get(place) - offsets.get(0);
      if (!filled[place] && reachable && terms.get(place).contains(mark.term())) {
        filled[place] = true;
        return true;
      }
    }
    return false;
  }
}
