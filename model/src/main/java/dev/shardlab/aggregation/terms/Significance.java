package dev.shardlab.aggregation.terms;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** How {@link SignificantTerms} scores a term's share of the matches against its share of all. */
public record Significance(
    Measure measure, boolean includeNegatives, boolean backgroundIsSuperset) {
  public enum Measure {
    JLH,
    PERCENTAGE,
    CHI_SQUARE,
    MUTUAL_INFORMATION,
    GND
  }

  /** Documents with the term, among so many. */
  record Share(double withTerm, double all) {
    static Share of(long withTerm, long all) {
      return new Share((double) withTerm, (double) all);
    }

    double without() {
      return all - withTerm;
    }

    double fraction() {
      return withTerm / all;
    }
  }

  static Significance parse(Options options) {
    options.unsupported("script_heuristic", "p_value");
    List<Significance> named =
        Stream.of(
                options.object("jlh", own -> new Significance(Measure.JLH, true, true)),
                options.object(
                    "percentage", own -> new Significance(Measure.PERCENTAGE, true, true)),
                options.object("chi_square", own -> signed(Measure.CHI_SQUARE, own)),
                options.object(
                    "mutual_information", own -> signed(Measure.MUTUAL_INFORMATION, own)),
                options.object(
                    "gnd",
                    own ->
                        new Significance(
                            Measure.GND, true, own.flag("background_is_superset", true))))
            .filter(Objects::nonNull)
            .toList();
    if (named.size() > 1) {
      throw options.error("takes one significance heuristic, not several");
    }
    return named.isEmpty() ? new Significance(Measure.JLH, true, true) : named.get(0);
  }

  private static Significance signed(Measure measure, Options options) {
    return new Significance(
        measure,
        options.flag("include_negatives", false),
        options.flag("background_is_superset", true));
  }

  double score(Share matches, Share background) {
    return switch (measure) {
      case JLH -> jlh(matches, background);
      case PERCENTAGE -> background.withTerm == 0 ? 0 : matches.withTerm / background.withTerm;
      case CHI_SQUARE, MUTUAL_INFORMATION, GND -> contrast(matches, others(matches, background));
    };
  }

  /** The rise in the term's share, times the factor of that rise. */
  private static double jlh(Share matches, Share background) {
    if (matches.all == 0 || background.all == 0) {
      return 0;
    }
    double usual = Math.max(background.withTerm, 1) / background.all;
    return matches.fraction() <= usual
        ? 0
        : (matches.fraction() - usual) * (matches.fraction() / usual);
  }

  private Share others(Share matches, Share background) {
    if (!backgroundIsSuperset) {
      return background;
    }
    Share others = new Share(background.withTerm - matches.withTerm, background.all - matches.all);
    if (others.withTerm < 0 || others.without() < 0) {
      throw EngineException.illegalArgument(
          "the background lacks matching documents %s the term: set [background_is_superset] to false"
              .formatted(others.withTerm < 0 ? "with" : "without"));
    }
    return others;
  }

  private double contrast(Share matches, Share others) {
    if (!includeNegatives && matches.fraction() < others.fraction()) {
      return Double.NEGATIVE_INFINITY;
    }
    Share both = new Share(matches.withTerm + others.withTerm, matches.all + others.all);
    return switch (measure) {
      case CHI_SQUARE -> {
        double cross = matches.withTerm * others.without() - matches.without() * others.withTerm;
        yield both.all
            * (cross * cross)
            / (matches.all * both.withTerm * both.without() * others.all);
      }
      case GND -> googleSimilarity(matches, both);
      default -> mutualInformation(matches, others, both);
    };
  }

  private static double googleSimilarity(Share matches, Share both) {
    if (matches.withTerm == 0) {
      return 0;
    }
    double larger = Math.max(both.withTerm, matches.all);
    double smaller = Math.min(both.withTerm, matches.all);
    return larger == matches.withTerm
        ? 1
        : Math.exp(
            -(Math.log(larger) - Math.log(matches.withTerm))
                / (Math.log(both.all) - Math.log(smaller)));
  }

  private static double mutualInformation(Share matches, Share others, Share both) {
    double nats =
        information(others.without(), both.without(), others.all, both.all)
            + information(matches.without(), both.without(), matches.all, both.all)
            + information(others.withTerm, both.withTerm, others.all, both.all)
            + information(matches.withTerm, both.withTerm, matches.all, both.all);
    return Double.isNaN(nats) ? Double.NEGATIVE_INFINITY : nats / Math.log(2);
  }

  /** One cell's part, given the totals of its row and its column. */
  private static double information(double cell, double row, double column, double total) {
    return cell == 0 ? 0 : cell / total * Math.log(total * cell / (row * column));
  }
}
