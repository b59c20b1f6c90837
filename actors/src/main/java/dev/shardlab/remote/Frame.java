package dev.shardlab.remote;

import dev.shardlab.metadata.Roster;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that we send over Artery. Each is small, and may be lost or come twice. */
sealed interface Frame extends Attendant.Command {
  /** What a chunk is to its message. */
  enum Ending {
    MORE,
    LAST,
    /** The rest could not be written. */
    ABANDONED
  }

  /** A piece of a message between two nodes, numbered through all their messages. */
  record Chunk(int from, int to, long number, byte[] bytes, Ending ending) implements Frame {}

  /** The node has taken all the chunks below this number. */
  record Receipt(int from, long taken) implements Frame {}

  /**
   * The {@link Registrar} asks a member who it is.
   *
   * @param node the number to take, if the member has none
   * @param register the newest, if the member lacks it
   */
  record Call(long caller, String replyTo, @Nullable Integer node, @Nullable Register register)
      implements Frame {}

  /**
   * A member's answer.
   *
   * @param member the id that Pekko gave to this life of its JVM
   * @param card null until its node runs
   * @param epoch of its last register
   * @param nodesNumbered no node that it has heard of has this number or a higher one
   */
  record Present(long member, @Nullable Card card, long epoch, int nodesNumbered)
      implements Frame, Registrar.Command {}

  /**
   * How a node is reached.
   *
   * @param actors the addresses of its actors, as its {@link Tenant} wrote them
   */
  record Card(int node, String attendant, byte[] actors) {}

  record Register(Roster roster, List<Card> cards, int nodesNumbered) {}
}
