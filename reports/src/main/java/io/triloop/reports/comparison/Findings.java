package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Comparison;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Sentence;
import io.triloop.reports.document.Words;
import io.triloop.reports.stats.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sentences at the top of the report. */
final class Findings {
  private Findings() {}

  /** One verdict, and how a sentence names where it was reached. */
  private record Case(String where, Standing standing) {}

  static Map<String, List<Sentence>> byTopic(Analysis analysis) {
    Map<String, List<Sentence>> findings = new LinkedHashMap<>();
    if (!analysis.result().run().verdicts()) {
      return findings;
    }
    Map<String, List<Case>> cases = new LinkedHashMap<>();
    Stream.of(Measure.CAPACITY, Measure.CPU).forEach(m -> cases.put(m.name(), new ArrayList<>()));
    // Beside real comparisons, a scenario that was meant for one contender needs no sentence.
    List<Race> contested = analysis.mainRaces().stream().filter(Race::isContested).toList();
    for (Race race : contested.isEmpty() ? analysis.mainRaces() : contested) {
      for (Standing standing : race.headlines()) {
        Measure measure = standing.measure();
        boolean usual = measure.equals(Measure.CAPACITY) || measure.equals(Measure.CPU);
        String where =
            race.scenario().id() + (usual ? "" : " (" + Words.inSentence(measure.name()) + ")");
        cases
            .computeIfAbsent(usual ? measure.name() : "Other measures", t -> new ArrayList<>())
            .add(new Case(where, standing));
      }
    }
    if (contested.size() > 1) {
      findings.put(
          "In short",
          tally(cases.values().stream().flatMap(List::stream).map(Case::standing).toList()));
    }
    cases.forEach((topic, some) -> findings.put(topic, sentences(some)));
    findings.values().removeIf(List::isEmpty);
    return findings;
  }

  /** Such as "loop is ahead in 6 of 11 comparisons, and vthread in 2. Of the rest, 3 are level." */
  private static List<Sentence> tally(List<Standing> standings) {
    if (standings.isEmpty()) {
      return List.of();
    }
    Map<String, Integer> leads = new TreeMap<>();
    Map<String, Integer> rest = new TreeMap<>();
    for (Standing standing : standings) {
      standing
          .leadingRuntime()
          .ifPresentOrElse(
              runtime -> leads.merge(runtime, 1, Integer::sum),
              () -> rest.merge(undecided(standing.verdict()), 1, Integer::sum));
    }
    List<Map.Entry<String, Integer>> leaders =
        leads.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .toList();
    String all = Words.count(standings.size(), "comparison");
    String others =
        Words.list(rest.entrySet().stream().map(e -> e.getValue() + " " + e.getKey()).toList());
    if (leaders.isEmpty()) {
      return List.of(
          Sentence.of("No runtime is shown to be ahead", " in " + all + ": " + others + "."));
    }
    Map.Entry<String, Integer> first = leaders.getFirst();
    String next =
        Words.list(leaders.stream().skip(1).map(e -> e.getKey() + " in " + e.getValue()).toList());
    return List.of(
        Sentence.of(
            first.getKey() + " is ahead in " + first.getValue() + " of " + all,
            (next.isEmpty() ? "." : ", " + next + ".")
                + (others.isEmpty() ? "" : " That leaves " + others + ".")));
  }

  /** Where no runtime leads, one that is ahead has run against its own variants alone. */
  private static String undecided(@Nullable Verdict verdict) {
    if (verdict == null) {
      return "with no verdict";
    }
    return verdict == Verdict.AHEAD ? "among one runtime's variants" : verdict.word();
  }

  /** A sentence for each distinct outcome: the decided ones first, and the commonest among them. */
  private static List<Sentence> sentences(List<Case> cases) {
    Map<String, List<Case>> alike = new LinkedHashMap<>();
    for (Case one : cases) {
      String outcome =
          Cells.outcome(one.standing)
              + one.standing.withheld()
              + (leastLead(one.standing).isPresent() ? bounded(one.standing) : "");
      alike.computeIfAbsent(outcome, o -> new ArrayList<>()).add(one);
    }
    return alike.values().stream()
        .sorted(Comparator.comparingInt(Findings::rank).thenComparingInt(some -> -some.size()))
        .map(Findings::sentence)
        .toList();
  }

  private static int rank(List<Case> alike) {
    Standing standing = alike.getFirst().standing;
    Verdict verdict = standing.leadingRuntime().isPresent() ? Verdict.AHEAD : standing.verdict();
    return verdict == null ? Integer.MAX_VALUE : List.of(Verdict.values()).indexOf(verdict);
  }

  /** One standing in a sentence, where the scenario goes without saying. */
  static Sentence answer(Standing standing) {
    return sentence(List.of(new Case("", standing)));
  }

  private static Sentence sentence(List<Case> alike) {
    Standing first = alike.getFirst().standing;
    String places = Words.list(alike.stream().map(Case::where).toList());
    String where = places.isEmpty() ? "" : " in " + places;
    Standing.Withheld withheld = first.withheld();
    if (withheld != null) {
      String forWhom = withheld == Standing.Withheld.LOWER_BOUND ? forWhom(alike) : "";
      return Sentence.of("No verdict", where + ": " + withheld.reason() + forWhom + ".");
    }
    String who = Cells.contention(first);
    String runtime = first.contention().getFirst().runtime();
    if (first.verdict() == Verdict.AHEAD) {
      return new Sentence(who + " is ahead", where + lead(alike) + ".", Palette.of(runtime));
    } else if (first.leadingRuntime().isPresent()) {
      return new Sentence(
          runtime + " is ahead of the other runtimes",
          where + ", with no clear order between " + who + ".",
          Palette.of(runtime));
    } else if (first.verdict() == Verdict.LEVEL) {
      return Sentence.of(who + " are level", where + ".");
    }
    return Sentence.of("Inconclusive", (alike.size() == 1 ? " between " + who : "") + where + ".");
  }

  /** Such as " for loop, which reached at least 52% more than the next best". */
  private static String forWhom(List<Case> alike) {
    OptionalDouble least =
        alike.stream().flatMapToDouble(one -> leastLead(one.standing).stream()).min();
    if (least.isEmpty() && alike.size() > 1) {
      return "";
    }
    String lead =
        least.isEmpty()
            ? ""
            : ", which reached at least "
                + Numbers.wholePercent(least.getAsDouble() - 1)
                + " more than the next best";
    return " for " + bounded(alike.getFirst().standing) + lead;
  }

  private static String bounded(Standing standing) {
    return Cells.ids(standing.bounded().stream().map(place -> place.figure().contender()).toList());
  }

  /** The lowest end of the intervals, if even the lower bounds are clear of every true figure. */
  private static OptionalDouble leastLead(Standing standing) {
    List<Double> lows = new ArrayList<>();
    for (Standing.Place place : standing.bounded()) {
      Comparison comparison = place.comparison();
      if (comparison == null
          || comparison.verdict() != Verdict.AHEAD
          || !(comparison.ratio().low() > Verdict.MARGIN)) {
        return OptionalDouble.empty();
      }
      lows.add(comparison.ratio().low());
    }
    return lows.stream().mapToDouble(low -> low).min();
  }

  /** Such as ", with 12% to 39% less than the next best"; empty for unlike wins. */
  private static String lead(List<Case> wins) {
    boolean above = wins.getFirst().standing.measure().higherIsBetter();
    DoubleSummaryStatistics shares = new DoubleSummaryStatistics();
    for (Case win : wins) {
      Comparison comparison = win.standing.front().orElseThrow().comparison();
      if (comparison == null
          || !comparison.ratio().known()
          || win.standing.measure().higherIsBetter() != above) {
        return "";
      }
      shares.accept(Math.abs(comparison.ratio().value() - 1));
    }
    String least = Numbers.wholePercent(shares.getMin());
    String most = Numbers.wholePercent(shares.getMax());
    return ", with "
        + (least.equals(most) ? least : least + " to " + most)
        + (above ? " more" : " less")
        + " than the next best";
  }
}
