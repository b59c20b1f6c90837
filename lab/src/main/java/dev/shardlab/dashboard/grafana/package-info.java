/** Derives the searches of Grafana's Elasticsearch and OpenSearch panels. */
@NullMarked
package dev.shardlab.dashboard.grafana;

import org.jspecify.annotations.NullMarked;
