/**
 * An HTTP server for the REST API: connections, access control, limits and compression. It knows no
 * endpoint.
 */
@NullMarked
package dev.shardlab.http;

import org.jspecify.annotations.NullMarked;
