package dev.shardlab.aggregation.terms;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.Reduction;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.aggregation.result.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * One bucket of a partial.
 *
 * @param key see {@link KeyStyle}
 * @param extra the bound on the count's error; for significant terms, the background count
 * @param parts the children's partials, which are reduced only if the term survives
 */
public record Term(Object key, long docCount, long extra, List<Partials> parts) {
  /** One term from the same term on several shards. */
  static Term sum(List<Term> same, long extra) {
    long docCount = 0;
    List<Partials> parts = new ArrayList<>(same.size());
    for (Term term : same) {
      docCount += term.docCount;
      parts.addAll(term.parts);
    }
    return new Term(same.get(0).key, docCount, extra, parts);
  }

  /** These terms with keys of the style {@code to}, which was joined from theirs. */
  static List<Term> restyle(List<Term> terms, KeyStyle from, KeyStyle to) {
    return from.equals(to)
        ? terms
        : terms.stream()
            .map(term -> new Term(to.adopt(term.key, from), term.docCount, term.extra, term.parts))
            .toList();
  }

  Term withExtra(long other) {
    return new Term(key, docCount, other, parts);
  }

  /**
   * Reduces the children now, unless this is the final phase, which does so only for the terms that
   * it shows.
   */
  Term reduceChildren(Aggregations children, Reduction reduction) {
    return reduction.isFinal()
        ? this
        : new Term(key, docCount, extra, List.of(children.reduce(parts, reduction)));
  }

  Bucket finish(
      KeyStyle style, Aggregations children, Reduction reduction, Consumer<ObjectNode> moreFields) {
    String label = style.label(key);
    ObjectNode fields = style.fields(key, label);
    moreFields.accept(fields);
    return new Bucket(
        style.plain(key),
        label,
        docCount,
        fields,
        children.finish(children.reduce(parts, reduction), reduction));
  }

  /** Shows the first {@code size} of these ranked terms, and keeps the rest as the cut. */
  static Result.Buckets show(
      String type,
      ObjectNode header,
      List<Term> ranked,
      int size,
      KeyStyle style,
      Reduction reduction,
      BiFunction<Term, Reduction, Bucket> finish) {
    int shown = Math.min(size, ranked.size());
    reduction.countBuckets(shown);
    List<Bucket> buckets =
        ranked.subList(0, shown).stream().map(term -> finish.apply(term, reduction)).toList();
    List<Term> rest = ranked.subList(shown, ranked.size());
    Cut cut =
        new Cut(
            rest.stream().map(term -> style.plain(term.key)).toList(),
            index -> finish.apply(rest.get(index), reduction.aside()));
    return new Result.Buckets(type, header, buckets, false, cut);
  }
}
