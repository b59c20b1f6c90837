package dev.shardlab.hits.highlight;

import dev.shardlab.query.text.Positions;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;

/** A term of a text, and the characters that it was made from. */
record Mark(BytesRef term, int position, int start, int end) {
  static List<Mark> analyse(Analyzer analyzer, String field, String text) {
    List<Mark> marks = new ArrayList<>();
    Positions.scan(
        analyzer,
        field,
        text,
        (term, position, start, end) ->
            marks.add(new Mark(BytesRef.deepCopyOf(term), position, start, end)));
    return marks;
  }

  /** The characters from this mark to another as one. */
  Mark through(Mark last) {
    return new Mark(term, position, start, Math.max(end, last.end));
  }
}
