package dev.shardlab.shard;

import dev.shardlab.metadata.ReportCopy;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;

/** Shows what a primary sends to the other copies and to the master. */
record ProbedPeers(TestProbe<Shard.Remote> copies, TestProbe<ReportCopy> master) implements Peers {
  static ProbedPeers start(ActorTestKit kit) {
    return new ProbedPeers(kit.createTestProbe(), kit.createTestProbe());
  }

  @Override
  public void send(CopyId copy, Shard.Remote command) {
    copies.ref().tell(command);
  }

  @Override
  public void report(ReportCopy report) {
    master.ref().tell(report);
  }

  @Override
  public boolean isBackedUp(int node) {
    return false;
  }
}
