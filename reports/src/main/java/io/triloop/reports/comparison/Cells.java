package io.triloop.reports.comparison;

import static java.util.Objects.requireNonNullElse;

import io.triloop.reports.analysis.Comparison;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.analysis.Standing.Place;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Cell.Tone;
import io.triloop.reports.document.Numbers;
import io.triloop.reports.document.Palette;
import io.triloop.reports.document.Scale;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Scenario;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Verdict;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Collectors;

/** How contenders, figures and verdicts read in a table. */
final class Cells {
  static final Cell FAILED = Cell.number("").withBadge("failed", Tone.BAD);

  private Cells() {}

  static Cell contender(Contender contender) {
    return Cell.of(contender.id()).withColour(Palette.of(contender.runtime()));
  }

  static String role(Contender contender) {
    String subject = requireNonNullElse(contender.controlOf(), "a runtime");
    return switch (contender.role()) {
      case RUNTIME, VARIANT -> "";
      case NATIVE_CONTROL -> subject + " without the shared API";
      case SELF_CONTROL -> subject + " run a second time";
      case REFERENCE -> "outside reference";
    };
  }

  static String parameters(Scenario scenario) {
    return scenario.parameters().entrySet().stream()
        .map(one -> one.getKey() + ": " + one.getValue())
        .collect(Collectors.joining(" · "));
  }

  static Scale scale(Standing standing) {
    return Scale.of(standing.measure().unit(), standing.largest());
  }

  /** A figure with its own interval. */
  static Cell figure(Figure figure, Scale scale) {
    return Cell.number(scale.text(figure.estimate().value(), figure.lowerBound()))
        .withDetail(scale.interval(figure.estimate()))
        .withFlags(figure.flags());
  }

  /** A figure with its ratio and verdict. */
  static Cell place(Place place, Scale scale) {
    Cell cell = figure(place.figure(), scale).withDetail(ratio(place));
    Verdict verdict = place.verdict();
    return verdict == null ? cell : cell.withBadge(verdict.word(), tone(verdict));
  }

  /** Such as "1.42× loop [1.31, 1.55]", or empty. A lower bound has no upper end. */
  static String ratio(Place place) {
    Comparison comparison = place.comparison();
    if (comparison == null || !comparison.ratio().known()) {
      return "";
    }
    Estimate ratio = comparison.ratio();
    String text = Numbers.times(ratio.value()) + " " + comparison.versus().id();
    if (place.figure().lowerBound()) {
      return "≥ " + text + (ratio.hasInterval() ? " [" + Numbers.ratio(ratio.low()) + ", …]" : "");
    }
    return Words.join(" ", text, Numbers.ratioInterval(ratio));
  }

  static Tone tone(Verdict verdict) {
    return switch (verdict) {
      case AHEAD -> Tone.GOOD;
      case LEVEL -> Tone.EVEN;
      case INCONCLUSIVE -> Tone.OPEN;
      case BEHIND -> Tone.PLAIN;
    };
  }

  /** The condition under which a measure was taken, such as "at 20,000 req/s"; or empty. */
  static String condition(Race race, Measure measure) {
    Double target = race.scenario().p99TargetMs();
    if (measure.equals(Measure.CAPACITY) && target != null) {
      return "at p99 ≤ " + Scale.setting(target, "ms");
    }
    return Measure.AT_COMMON_RATE.contains(measure) ? atCommonRate(race) : "";
  }

  static String atCommonRate(Race race) {
    return "at " + Scale.setting(race.commonRate(), "req/s");
  }

  static String ids(Collection<Contender> contenders) {
    return Words.list(contenders.stream().map(Contender::id).toList());
  }

  /** A standing in a few words, such as "loop and vthread level". */
  static String outcome(Standing standing) {
    Verdict verdict = standing.verdict();
    if (verdict == null) {
      return "no verdict";
    }
    if (verdict != Verdict.AHEAD && standing.leadingRuntime().isPresent()) {
      return contention(standing) + " in front";
    }
    return verdict == Verdict.INCONCLUSIVE
        ? verdict.word()
        : contention(standing) + " " + verdict.word();
  }

  /** Those in contention, by name, so that the order hints at no leader. */
  static String contention(Standing standing) {
    return ids(standing.contention().stream().sorted(Comparator.comparing(Contender::id)).toList());
  }
}
