package io.triloop.reports.comparison;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Document;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The report of one comparison: the answers first, then each scenario, then the evidence. */
public final class ComparisonReport {
  private static final String KEY =
      "Ratios have 95% intervals over paired rounds. Ahead or behind: the interval excludes 1 and"
          + " the difference is over 5%. Level: the whole interval is within 5%. Otherwise"
          + " inconclusive. ≥ marks a lower bound, which gives no verdict.";

  private ComparisonReport() {}

  /**
   * Composes it.
   *
   * @param idPrefix keeps the ids of several reports in one page apart
   * @param published whether a file that the result names will be beside the page
   */
  public static Document of(Analysis analysis, String idPrefix, Predicate<String> published) {
    Result result = analysis.result();
    Anchors anchors = new Anchors(idPrefix, result);
    Evidence evidence = new Evidence(analysis, anchors);
    Controls controls = new Controls(analysis, anchors);
    List<Section> sections = new ArrayList<>(answers(analysis, anchors));
    for (Race race : analysis.mainRaces()) {
      Scenario scenario = race.scenario();
      sections.add(
          Section.of(
              Section.Kind.DETAIL,
              anchors.scenario(scenario),
              "Scenarios",
              scenario.id(),
              scenario.question(),
              RaceDetail.of(race, anchors, result.run())));
    }
    controls.apiCost().ifPresent(sections::add);
    controls.noise().ifPresent(sections::add);
    if (!analysis.races().isEmpty()) {
      sections.add(FairnessAudit.of(analysis, anchors));
    }
    evidence.profiles(published).ifPresent(sections::add);
    sections.add(evidence.setUp());
    sections.add(evidence.method());
    return new Document(
        "Event loop, Reactor and virtual threads, compared", facts(analysis), sections);
  }

  /** The sections that answer the question, without the evidence. */
  public static List<Section> answers(Analysis analysis) {
    return answers(analysis, new Anchors("", analysis.result()));
  }

  private static List<Section> answers(Analysis analysis, Anchors anchors) {
    if (analysis.races().isEmpty()) {
      List<Block> why =
          List.of(
              Evidence.notRun(analysis.result()),
              new Block.Prose("No trial ran, so there are no figures and no verdicts."));
      return List.of(
          Section.of(
              Section.Kind.ANSWER,
              anchors.section("verdicts"),
              "Answers",
              "Nothing was measured",
              "",
              why));
    }
    boolean judged = analysis.result().run().verdicts();
    List<Section> sections = new ArrayList<>();
    analysis
        .mainRaces()
        .forEach(race -> WorkloadAnswer.of(race, anchors, judged).ifPresent(sections::add));
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Findings(Findings.byTopic(analysis)));
    blocks.add(new Block.Cautions(Cautions.of(analysis)));
    if (!analysis.mainRaces().isEmpty()) {
      blocks.add(VerdictTable.of(analysis, anchors));
    }
    blocks.add(new Block.Note(judged ? Words.join(" ", KEY, Cautions.noise(analysis)) : ""));
    blocks.add(new Block.Note(sharedNotes(analysis.mainRaces())));
    blocks.add(Overview.of(analysis, anchors));
    sections.add(
        Section.of(
            Section.Kind.ANSWER,
            anchors.section("verdicts"),
            "Answers",
            judged ? "Verdicts" : "Figures",
            "",
            blocks));
    new Controls(analysis, anchors).jdks().ifPresent(sections::add);
    if (!analysis.cells().isEmpty()) {
      sections.add(CrossoverMap.of(analysis, anchors));
    }
    return sections;
  }

  /** A note that a third of the scenarios carry qualifies the table as a whole. */
  private static String sharedNotes(List<Race> races) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    races.forEach(
        race -> race.scenario().notes().forEach(note -> counts.merge(note, 1, Integer::sum)));
    counts.values().removeIf(n -> 3 * n < races.size() || (n == 1 && races.size() > 1));
    return String.join(" ", counts.keySet());
  }

  private static List<String> facts(Analysis analysis) {
    Run run = analysis.result().run();
    Environment environment = analysis.result().environment();
    List<String> jdks =
        analysis.contenders().stream().flatMap(c -> Stream.ofNullable(c.jdk())).distinct().toList();
    return Stream.of(
            run.started().split("T", 2)[0],
            run.profile() + " profile, " + Words.count(run.rounds(), "round"),
            jdks.isEmpty() ? "" : "Java " + Words.list(jdks),
            environment.cpu(),
            environment.serverCpus()
                + " of "
                + Words.count(environment.cpus(), "CPU")
                + " for each server")
        .filter(fact -> !fact.isEmpty())
        .toList();
  }
}
