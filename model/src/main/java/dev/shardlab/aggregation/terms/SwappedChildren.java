package dev.shardlab.aggregation.terms;

import com.carrotsearch.hppc.IntObjectHashMap;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.RowBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * The engines' fault in {@code rare_terms} below several buckets. They number the rare terms again,
 * owner by owner. If a shard has no other terms, they forget to do so for the children, which stay
 * numbered in the order in which their buckets were first filled.
 */
final class SwappedChildren {
  private record FirstRow(int segment, int doc, int arrival) {}

  /** Where a term stands in the lists of the owners. */
  private record Place(int owner, int index, FirstRow first) {}

  private static final Comparator<FirstRow> IN_DOCUMENT_ORDER =
      Comparator.comparingInt(FirstRow::segment)
          .thenComparingInt(FirstRow::doc)
          .thenComparingInt(FirstRow::arrival);

  private final TermSource source;
  private final BucketCollector buckets;
  private final IntObjectHashMap<FirstRow> firstRows = new IntObjectHashMap<>();
  private final IntObjectHashMap<FirstRow> firstOfOwners = new IntObjectHashMap<>();
  private final boolean ownersAsFirstSeen;

  SwappedChildren(TermSource source, BucketCollector buckets, boolean ownersAsFirstSeen) {
    this.ownersAsFirstSeen = ownersAsFirstSeen;
    this.source = source;
    this.buckets = buckets;
  }

  /** Call it after the block has been counted. */
  void note(RowBlock block) {
    for (int row = 0; row < block.count(); row++) {
      noteIfFirst(firstOfOwners, block.buckets()[row], block, row);
    }
    RowBlock rows = source.read(block);
    for (int row = 0; row < rows.count(); row++) {
      noteIfFirst(firstRows, buckets.find(rows.buckets()[row], source.terms()[row]), rows, row);
    }
  }

  /**
   * The terms of these owners, whose buckets have these numbers, with the children that the engines
   * show.
   */
  List<List<Term>> swap(int[] owners, List<int[]> numbers, List<List<Term>> terms) {
    List<Place> renumbered = new ArrayList<>();
    for (int owner = 0; owner < owners.length; owner++) {
      for (int i = 0; i < numbers.get(owner).length; i++) {
        renumbered.add(new Place(owner, i, firstRows.get(numbers.get(owner)[i])));
      }
    }
    renumbered.sort(Comparator.comparing(Place::first, IN_DOCUMENT_ORDER));
    Iterator<Place> donors = List.copyOf(renumbered).iterator();
    renumbered.sort(
        ownersAsFirstSeen
            ? Comparator.comparing(
                place -> firstOfOwners.get(owners[place.owner]), IN_DOCUMENT_ORDER)
            : Comparator.comparingInt(Place::owner));
    List<List<Term>> swapped = terms.stream().<List<Term>>map(ArrayList::new).toList();
    for (Place place : renumbered) {
      Place donor = donors.next();
      Term term = terms.get(place.owner).get(place.index);
      swapped
          .get(place.owner)
          .set(
              place.index,
              new Term(
                  term.key(),
                  term.docCount(),
                  term.extra(),
                  terms.get(donor.owner).get(donor.index).parts()));
    }
    return swapped;
  }

  private static void noteIfFirst(
      IntObjectHashMap<FirstRow> firsts, int key, RowBlock rows, int row) {
    if (!firsts.containsKey(key)) {
      firsts.put(key, new FirstRow(rows.segment(), rows.docs()[row], firsts.size()));
    }
  }
}
