package dev.shardlab.remote;

import dev.shardlab.metadata.Roster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that we send over Artery. Each is small, and may be lost or come twice. */
sealed interface Frame extends MemberAgent.Command {
  /** Whether a chunk ends its message. */
  enum ChunkEnd {
    MORE,
    LAST,
    /** The rest could not be written. */
    ABANDONED
  }

  /** A piece of a message between two nodes, numbered through all their messages. */
  record Chunk(int from, int to, long number, byte[] bytes, ChunkEnd ending) implements Frame {}

  /** The node has taken all the chunks below this number. */
  record Ack(int from, long taken) implements Frame {}

  /**
   * The {@link RosterPublisher} asks a member for its contact and its epoch.
   *
   * @param node the number to take, if the member has none
   * @param update the newest, if the member lacks it
   */
  record Poll(long publisher, String replyTo, @Nullable Integer node, @Nullable RosterUpdate update)
      implements Frame {}

  /**
   * A member's answer.
   *
   * @param member the id that Pekko gave to this incarnation of its JVM
   * @param contact null until its node runs
   * @param epoch of the last roster that it got
   * @param nextNodeNumber no node that it has heard of has this number or a higher one
   */
  record PollReply(long member, @Nullable NodeContact contact, long epoch, int nextNodeNumber)
      implements Frame, RosterPublisher.Command {}

  /**
   * How a node is reached.
   *
   * @param actors the addresses of its actors, as its {@link LocalNode} wrote them
   */
  record NodeContact(int node, String agent, byte[] actors) {}

  record RosterUpdate(Roster roster, List<NodeContact> contacts, int nextNodeNumber) {}
}
