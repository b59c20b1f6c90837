package dev.shardlab.layout;

import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardAssembler;
import dev.shardlab.segment.Snapshot;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Documents apart from any shards: one segment, whose dictionaries every layout shares. */
public final class JoinedDocuments {
  private final Mapping mapping;
  private final Segment segment;

  /** The top-level documents, or null if there are no others. */
  private final int @Nullable [] roots;

  public JoinedDocuments(Mapping mapping, Segment segment) {
    this.mapping = mapping;
    this.segment = segment;
    this.roots = segment.rootDocs();
  }

  /** The live documents of these shards, one shard after another. */
  public static JoinedDocuments of(List<Snapshot> shards) {
    return new JoinedDocuments(shards.get(0).mapping(), ShardAssembler.join(shards));
  }

  public Mapping mapping() {
    return mapping;
  }

  public Segment segment() {
    return segment;
  }

  /** How many top-level documents there are. */
  public int size() {
    return roots == null ? segment.docCount() : roots.length;
  }

  /** A view of the documents at these positions, in this order. */
  public Segment gather(int[] positions) {
    return segment.gather(docs(positions));
  }

  int[] docs(int[] positions) {
    return roots == null ? positions : Arrays.stream(positions).map(this::doc).toArray();
  }

  /** The segment's number for the top-level document at this position. */
  int doc(int position) {
    return roots == null ? position : roots[position];
  }
}
