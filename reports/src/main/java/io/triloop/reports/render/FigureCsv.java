package io.triloop.reports.render;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Comparison;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Words;
import io.triloop.reports.jmh.JmhReport;
import io.triloop.reports.jmh.JmhRow;
import io.triloop.reports.jmh.JmhScore;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Rounds;
import io.triloop.reports.stats.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** {@code results.csv}: a row for each figure, at full precision. What is unknown is empty. */
public final class FigureCsv {
  private static final String HEADER =
      "source,scenario,contender,parameters,measure,unit,better,value,low,high,confidence,samples,"
          + "lower_bound,versus,ratio,ratio_low,ratio_high,verdict,flags";

  // A spreadsheet would run a cell that starts so as a formula.
  private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}]*[=+\\-@]|[\\t\\r]");

  private final StringBuilder text = new StringBuilder(HEADER + "\r\n");
  private final CSVPrinter printer;

  /** Starts with the header alone. */
  public FigureCsv() throws IOException {
    printer = new CSVPrinter(text, CSVFormat.RFC4180);
  }

  /** Adds every figure of a comparison. */
  public void add(String source, Analysis analysis) throws IOException {
    for (Race race : analysis.races()) {
      for (Standing standing : race.standings()) {
        for (Standing.Place place : standing.places()) {
          add(source, race, place);
        }
      }
    }
  }

  private void add(String source, Race race, Standing.Place place) throws IOException {
    Figure figure = place.figure();
    Measure measure = figure.measure();
    Comparison comparison = place.comparison();
    Verdict verdict = place.verdict();
    String better = measure.direction().replace(" is better", "");
    texts(
        source,
        race.scenario().id(),
        figure.contender().id(),
        Words.pairs(race.scenario().parameters(), "="),
        measure.name(),
        measure.unit(),
        better);
    estimate(figure.estimate());
    texts(
        String.valueOf(Rounds.CONFIDENCE),
        String.valueOf(figure.rounds().size()),
        String.valueOf(figure.lowerBound()),
        comparison == null ? "" : comparison.versus().id());
    estimate(comparison == null ? Estimate.UNKNOWN : comparison.ratio());
    texts(verdict == null ? "" : verdict.word(), String.join("; ", figure.flags()));
    printer.println();
  }

  /** Adds a benchmark's score and its secondary metrics. */
  public void add(JmhRow row) throws IOException {
    String parameters =
        Words.join(", ", Words.pairs(row.params(), "="), "threads=" + row.threads());
    add(
        row,
        parameters,
        row.mode(),
        row.higherIsBetter() ? "higher" : "lower",
        row.score(),
        JmhReport.flags(row.score()));
    for (Map.Entry<String, JmhScore> metric : row.secondary().entrySet()) {
      add(
          row,
          parameters,
          row.mode() + ":" + metric.getKey(),
          metric.getKey().equals(JmhRow.ALLOCATION) ? "lower" : "",
          metric.getValue(),
          List.of());
    }
  }

  private void add(
      JmhRow row,
      String parameters,
      String measure,
      String better,
      JmhScore score,
      List<String> flags)
      throws IOException {
    texts(row.source(), row.className(), row.method(), parameters, measure, score.unit(), better);
    estimate(score.estimate());
    texts(
        String.valueOf(JmhScore.CONFIDENCE),
        score.samples() == 0 ? "" : String.valueOf(score.samples()),
        "false",
        "");
    estimate(Estimate.UNKNOWN);
    texts("", String.join("; ", flags));
    printer.println();
  }

  private void texts(String... texts) throws IOException {
    for (String one : texts) {
      printer.print(!one.isEmpty() && FORMULA.matcher(one).lookingAt() ? "'" + one : one);
    }
  }

  private void estimate(Estimate estimate) throws IOException {
    for (double number : new double[] {estimate.value(), estimate.low(), estimate.high()}) {
      printer.print(Double.isFinite(number) ? Double.toString(number) : "");
    }
  }

  /** The file so far. */
  public String text() {
    return text.toString();
  }
}
