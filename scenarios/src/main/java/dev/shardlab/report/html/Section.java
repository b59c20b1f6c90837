package dev.shardlab.report.html;

import dev.shardlab.text.Tone;
import java.util.List;

/**
 * One card of a page.
 *
 * @param kind a word or two above the title, such as "Advice"
 * @param name what the list of contents calls it
 * @param sheets its numbers, unrounded and whole, for the CSV files
 */
public record Section(
    String kind, String title, String name, Tone tone, List<PageBlock> blocks, List<Sheet> sheets) {
  public Section(String kind, String title, Tone tone, List<PageBlock> blocks, List<Sheet> sheets) {
    this(kind, title, kind, tone, blocks, sheets);
  }
}
