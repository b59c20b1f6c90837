/**
 * A page of sections, tables and charts, and its writing as HTML and CSV. It knows nothing of what
 * is reported. Only this package may put text into markup.
 */
@NullMarked
package dev.shardlab.report.html;

import org.jspecify.annotations.NullMarked;
