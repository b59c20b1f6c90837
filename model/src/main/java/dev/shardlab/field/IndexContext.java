package dev.shardlab.field;

import dev.shardlab.analysis.Analysis;
import dev.shardlab.engine.Engine;
import dev.shardlab.settings.Settings;

/** What a mapping's meaning depends on besides its own JSON. */
public record IndexContext(Engine engine, Settings settings, Analysis analysis) {}
