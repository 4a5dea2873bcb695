package io.triloop.reports.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Entrant;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.document.Block;
import io.triloop.reports.document.Cell;
import io.triloop.reports.document.Section;
import io.triloop.reports.document.Section.Kind;
import io.triloop.reports.document.Words;
import io.triloop.reports.result.Environment;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.Run;
import io.triloop.reports.result.Trial;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sections that let a critic check the comparison: profiles, set-up and method. */
final class Evidence {
  static final String GROUP = "Evidence";
  private static final int JAVA_WITHOUT_PINNING = 24;
  private static final Pattern FEATURE_RELEASE = Pattern.compile("\\d{1,3}");

  private final Analysis analysis;
  private final Anchors anchors;

  Evidence(Analysis analysis, Anchors anchors) {
    this.analysis = analysis;
    this.anchors = anchors;
  }

  /** Links only the files that {@code published} finds beside the report. */
  Optional<Section> profiles(Predicate<String> published) {
    List<List<Cell>> rows = new ArrayList<>();
    for (Race race : analysis.races()) {
      for (Entrant entrant : race.entrants()) {
        for (Trial trial : entrant.trials()) {
          Trial.Profile profile = trial.profile();
          if (profile != null) {
            rows.add(
                List.of(
                    anchors.link(race.scenario()),
                    Cells.contender(entrant.contender()),
                    trial.failure() == null ? Cell.count(profile.pinnedEvents()) : Cells.FAILED,
                    file(profile.flameGraph(), published),
                    file(profile.recording(), published)));
          }
        }
      }
    }
    Block table =
        new Block.Table(
            "",
            List.of("Scenario", "Contender", "Pinned threads", "Flame graph", "Recording"),
            rows);
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            section(
                Kind.DETAIL,
                "profiles",
                "Profiles",
                "Where does the time go? These trials ran apart from the timed ones.",
                table));
  }

  private static Cell file(@Nullable String name, Predicate<String> published) {
    if (name == null) {
      return Cell.of("–");
    }
    String href = "./" + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
    return published.test(name)
        ? Cell.of(name).withHref(href)
        : Cell.of(name).withDetail("beside result.json");
  }

  Section setUp() {
    Result result = analysis.result();
    Run run = result.run();
    Environment environment = result.environment();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "Profile",
        run.profile() + ", " + Words.count(run.rounds(), "round") + ", seed " + run.seed());
    facts.put("Started", run.started());
    facts.put("Finished", requireNonNullElse(run.finished(), "not yet"));
    facts.put("System", environment.os());
    facts.put("Processor", environment.cpu() + ", " + Words.count(environment.cpus(), "CPU"));
    facts.put(
        "Each server",
        Words.count(environment.serverCpus(), "CPU")
            + (environment.disjointCpus()
                ? ", apart from the load generator"
                : ", shared with the load generator"));
    environment.details().forEach(facts::putIfAbsent);
    List<List<Cell>> contenders =
        analysis.contenders().stream()
            .map(
                c ->
                    List.of(
                        Cells.contender(c).withDetail(Cells.role(c)),
                        Cell.of(c.description()),
                        Cell.of(c.style()),
                        Cell.of(requireNonNullElse(c.jdk(), "–"))))
            .toList();
    return section(
        Kind.SUMMARY,
        "set-up",
        "Set-up",
        "",
        new Block.Table("", List.of("Contender", "What it is", "Handlers", "Java"), contenders),
        new Block.Note(pinning()),
        new Block.Table(
            "",
            List.of("Scenario", "Its question"),
            analysis.mainRaces().stream()
                .map(Race::scenario)
                .map(
                    s ->
                        List.of(
                            anchors.link(s), Cell.of(s.question()).withDetail(Cells.parameters(s))))
                .toList()),
        notRun(result),
        new Block.Facts(facts),
        new Block.Code("Rerun", run.command()));
  }

  static Block notRun(Result result) {
    return new Block.Table(
        "Not run",
        List.of("What", "Why"),
        result.notRun().stream()
            .distinct()
            .map(n -> List.of(Cell.of(n.what()), Cell.of(n.why())))
            .toList());
  }

  private String pinning() {
    return analysis.contenders().stream()
        .map(contender -> FEATURE_RELEASE.matcher(requireNonNullElse(contender.jdk(), "")))
        .filter(Matcher::lookingAt)
        .map(release -> Integer.parseInt(release.group()))
        .distinct()
        .sorted()
        .map(
            java ->
                "On Java "
                    + java
                    + ", a virtual thread that blocks inside synchronized "
                    + (java < JAVA_WITHOUT_PINNING ? "pins" : "does not pin")
                    + " its carrier.")
        .collect(Collectors.joining(" "));
  }

  Section method() {
    Map<String, String> terms = new LinkedHashMap<>();
    terms.put(
        "Trials",
        "Each trial has a fresh server process. Within a round the contenders run in a seeded random order.");
    terms.put(
        "Latency",
        "Requests follow a schedule, and latency counts from the scheduled time, so a stalled server cannot hide. Only peak throughput uses a closed loop.");
    terms.put(
        "Capacity",
        "The highest rate that met the p99 target. Where the load generator or the backend was the limit it is a lower bound (≥), and gives no verdict.");
    terms.put(
        "CPU per request",
        "The server process's CPU time over its responses, at one rate that all contenders were given.");
    terms.put(
        "Figures",
        "Geometric means of the rounds, with 95% t intervals. In the charts a whisker is the interval, an arrow is one that leaves the chart, and a dot is one round.");
    terms.put(
        "Ratios",
        "From the logarithms of the ratios within each round, so that drift of the machine cancels. Each runtime is held against the front runner, and the front runner against its closest rival.");
    terms.put(
        "Many verdicts",
        "Each interval stands alone, and about one in twenty misses the truth. Give weight to wide leads and to those that recur.");
    analysis.races().stream()
        .flatMap(race -> race.standings().stream())
        .flatMap(standing -> standing.places().stream())
        .flatMap(place -> place.figure().flags().stream())
        .filter(flag -> !Flags.meaning(flag).isEmpty())
        .forEach(flag -> terms.put("Flag: " + flag, Flags.meaning(flag)));
    return section(Kind.DETAIL, "method", "Method", "", new Block.Facts(terms));
  }

  private Section section(Kind kind, String id, String title, String lead, Block... blocks) {
    return Section.of(kind, anchors.section(id), GROUP, title, lead, List.of(blocks));
  }
}
