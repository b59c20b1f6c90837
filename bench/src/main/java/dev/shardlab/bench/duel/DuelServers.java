package dev.shardlab.bench.duel;

import dev.shardlab.bench.support.Server;
import java.util.List;

/**
 * Who takes part in a duel.
 *
 * @param witnesses other real engines, which are asked only when a refusal is named differently
 * @param prefix starts the name of every index that the duel creates
 */
record DuelServers(Server peer, Server shardlab, List<Server> witnesses, String prefix) {}
