package dev.shardlab.operation;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.script.Script;
import dev.shardlab.segment.StoredDocument;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.UpdateDecision;
import dev.shardlab.shard.Write;
import org.jspecify.annotations.Nullable;

/** What becomes of each document that a {@link ByQuery} finds. */
public sealed interface Rewrite {
  /** The write for one document, or null to leave it alone. */
  @Nullable Write writeFor(String index, StoredDocument document, long nowMillis);

  record Delete() implements Rewrite {
    @Override
    public Write writeFor(String index, StoredDocument document, long nowMillis) {
      return Write.delete(addressOf(index, document), unchanged(document));
    }
  }

  /** Without a script, a document is indexed again as it is, which picks up new mappings. */
  record InPlace(@Nullable Script script) implements Rewrite {
    @Override
    public @Nullable Write writeFor(String index, StoredDocument document, long nowMillis) {
      DocumentAddress address = addressOf(index, document);
      Write plain = Write.index(address, sourceOf(index, document), unchanged(document));
      Write write = edit(plain, script, document.version(), nowMillis);
      if (write != null && !write.address().equals(address)) {
        throw EngineException.illegalArgument(
            "Modifying [_index], [_id] or [_routing] not allowed");
      }
      return write;
    }
  }

  /**
   * A reindex.
   *
   * @param routing {@code keep}, {@code discard}, or a value after an equals sign
   */
  record Copy(
      String destination, Mode mode, String routing, SourceFilter fields, @Nullable Script script)
      implements Rewrite {
    /** What happens to a document that the destination already has. */
    public enum Mode {
      OVERWRITE,
      CREATE,
      EXTERNAL,
      EXTERNAL_GTE
    }

    public Copy {
      if (!routing.equals("keep") && !routing.equals("discard") && !routing.startsWith("=")) {
        throw EngineException.validation(
            "routing must be unset, [keep], [discard] or [=<some new value>]");
      }
    }

    @Override
    public @Nullable Write writeFor(String index, StoredDocument document, long nowMillis) {
      String newRouting =
          routing.equals("keep")
              ? document.routing()
              : routing.equals("discard") ? null : routing.substring(1);
      DocumentAddress address = new DocumentAddress(destination, null, document.id(), newRouting);
      WriteCondition condition =
          switch (mode) {
            case OVERWRITE -> WriteCondition.NONE;
            case CREATE -> WriteCondition.ABSENT;
            case EXTERNAL, EXTERNAL_GTE ->
                new WriteCondition.External(document.version(), mode == Mode.EXTERNAL_GTE);
          };
      Write plain = Write.index(address, fields.apply(sourceOf(index, document)), condition);
      return script == null ? plain : editCopy(plain, index, document, nowMillis);
    }

    /** The script sees the source's name in {@code _index}, and redirects by changing it. */
    private @Nullable Write editCopy(
        Write plain, String index, StoredDocument document, long nowMillis) {
      Write edited =
          edit(plain.at(plain.address().inIndex(index)), script, document.version(), nowMillis);
      return edited == null || !edited.address().index().equals(index)
          ? edited
          : edited.at(edited.address().inIndex(destination));
    }
  }

  private static @Nullable Write edit(
      Write plain, @Nullable Script script, long version, long nowMillis) {
    if (script == null) {
      return plain;
    }
    UpdateDecision edit =
        UpdateDecision.byScript(
            script,
            plain.address(),
            version,
            SourceFilter.tree(plain.source().bytes),
            "index",
            nowMillis,
            false);
    return switch (edit.kind()) {
      case NOOP -> null;
      case DELETE -> Write.delete(edit.address(), plain.condition());
      case INDEX -> Write.index(edit.address(), Json.bytes(edit.source()), plain.condition());
    };
  }

  private static DocumentAddress addressOf(String index, StoredDocument document) {
    return new DocumentAddress(index, null, document.id(), document.routing());
  }

  private static WriteCondition unchanged(StoredDocument document) {
    return new WriteCondition.Unchanged(document.seqNo(), document.primaryTerm());
  }

  private static byte[] sourceOf(String index, StoredDocument document) {
    byte[] source = document.source();
    if (source == null) {
      throw EngineException.illegalArgument(
          "[" + index + "][" + document.id() + "] didn't store _source");
    }
    return source;
  }
}
