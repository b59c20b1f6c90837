package dev.shardlab.query.join;

import static java.util.Objects.requireNonNull;

import dev.shardlab.column.Column;
import dev.shardlab.column.GlobalOrdinals;
import dev.shardlab.field.JoinRelations;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.InnerHitsQuery;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.term.TermQuery;
import dev.shardlab.query.term.TermsQuery;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** One relation of a shard's join field, in one direction: from the sources to the targets. */
public final class Join {
  private final ShardContext context;
  private final Field ids;
  private final Query sources;
  private final Query targets;
  private @Nullable GlobalOrdinals ordinals;

  /** Takes a document, and the number that a parent shares with its children. */
  public interface Visitor {
    void visit(int doc, int family);
  }

  private Join(
      ShardContext context, Field join, String parent, List<String> sources, List<String> targets) {
    this.context = context;
    this.ids = requireNonNull(context.reader().field(JoinRelations.idField(join.path(), parent)));
    this.sources = new TermsQuery(join.path(), sources);
    this.targets = new TermsQuery(join.path(), targets);
  }

  /** Between one kind of child and its parent. Null if the mapping has no such child. */
  public static @Nullable Join ofChild(ShardContext context, String child, boolean toParent) {
    Field join = context.reader().mapping().joinField();
    String parent = join == null ? null : requireNonNull(join.type().relations()).parentOf(child);
    if (join == null || parent == null) {
      return null;
    }
    return new Join(
        context,
        join,
        parent,
        List.of(toParent ? child : parent),
        List.of(toParent ? parent : child));
  }

  /** From a parent to its children of every kind. Null if the mapping has no such parent. */
  static @Nullable Join ofParent(ShardContext context, String parent) {
    Field join = context.reader().mapping().joinField();
    List<String> children =
        join == null ? List.of() : requireNonNull(join.type().relations()).childrenOf(parent);
    return join == null || children.isEmpty()
        ? null
        : new Join(context, join, parent, List.of(parent), children);
  }

  /** What a query does where the mapping lacks its relation. */
  static Plan unmapped(ShardContext context, boolean ignored, String query, String relation) {
    if (ignored) {
      return MatchAllOrNone.NONE;
    }
    Field join = context.reader().mapping().joinField();
    throw context
        .queries()
        .refusal(
            join == null
                ? "[" + query + "] no join field has been configured"
                : "[" + query + "] join field [" + join.path() + "] doesn't hold " + relation);
  }

  Query sources() {
    return sources;
  }

  /** The sources that belong to the parent with this id. */
  Query sourcesOf(String parentId) {
    return BoolQuery.filtered(new TermQuery(ids.path(), parentId, false), sources);
  }

  /** Family numbers lie below this. */
  int families() {
    return ordinals().dictionary().size();
  }

  /** The family of each source in a segment, and -1 for any other document. */
  public IntUnaryOperator familiesOfSources(int segment) {
    FixedBitSet docs = context.queries().filter(sources, segment);
    Column column = context.reader().docValues(segment, ids);
    GlobalOrdinals global = ordinals();
    return doc ->
        docs.get(doc) ? global.global(segment, (int) column.value(column.start(doc))) : -1;
  }

  /** Visits the live targets of a segment, in order. */
  public void forEachTarget(int segment, Visitor visitor) {
    forEachLive(segment, context.queries().filter(targets, segment), visitor);
  }

  /** Visits those of some sources or targets that are live, in order. */
  void forEachLive(int segment, FixedBitSet docs, Visitor visitor) {
    context.budget().check();
    FixedBitSet live = context.reader().snapshot().live(segment);
    Column column = context.reader().docValues(segment, ids);
    GlobalOrdinals global = ordinals();
    DocSets.forEach(
        docs,
        doc -> {
          if (live == null || live.get(doc)) {
            visitor.visit(doc, global.global(segment, (int) column.value(column.start(doc))));
          }
        });
  }

  /** For a hit, the live sources of its family. */
  InnerHitsQuery.Relatives sourcesOfHits() {
    return (hitSegment, hitDoc, segment) -> {
      if (!context.queries().filter(targets, hitSegment).get(hitDoc)) {
        return IntStream.empty();
      }
      Column own = context.reader().docValues(hitSegment, ids);
      BytesRef id = own.dictionary().term((int) own.value(own.start(hitDoc)));
      FieldData others = context.reader().fieldData(segment, ids);
      int ordinal = others.column().dictionary().find(id);
      if (ordinal < 0) {
        return IntStream.empty();
      }
      FixedBitSet live = context.reader().snapshot().live(segment);
      return Arrays.stream(DocSets.toArray(others.anyOf(ordinal).bits()))
          .filter(context.queries().filter(sources, segment)::get)
          .filter(doc -> live == null || live.get(doc));
    };
  }

  private GlobalOrdinals ordinals() {
    if (ordinals == null) {
      ordinals = context.reader().ordinals(ids);
    }
    return ordinals;
  }
}
