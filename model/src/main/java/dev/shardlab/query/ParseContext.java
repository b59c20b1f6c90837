package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import dev.shardlab.script.StoredScripts;

/** What parsing a request needs to know of the cluster. */
public record ParseContext(Engine engine, StoredScripts scripts) {}
