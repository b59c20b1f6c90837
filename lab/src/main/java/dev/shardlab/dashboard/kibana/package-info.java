/** Derives the searches of saved objects from Kibana and OpenSearch Dashboards. */
@NullMarked
package dev.shardlab.dashboard.kibana;

import org.jspecify.annotations.NullMarked;
