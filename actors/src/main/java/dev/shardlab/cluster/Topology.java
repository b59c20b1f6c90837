package dev.shardlab.cluster;

import dev.shardlab.network.Address;
import java.util.List;

/** Who is in the cluster. A member's place in the list is its node number. */
record Topology(Address<Master.Command> master, List<Member> members) {}
