package io.triloop.reports.render;

import io.triloop.reports.analysis.Analysis;
import io.triloop.reports.analysis.Comparison;
import io.triloop.reports.analysis.Figure;
import io.triloop.reports.analysis.Measure;
import io.triloop.reports.analysis.Race;
import io.triloop.reports.analysis.Standing;
import io.triloop.reports.document.Words;
import io.triloop.reports.jmh.JmhRow;
import io.triloop.reports.jmh.JmhScore;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Rounds;
import io.triloop.reports.stats.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** {@code results.csv}: a row for each figure, at full precision. What is unknown is empty. */
public final class FigureCsv {
  private static final String HEADER =
      "source,scenario,contender,parameters,measure,unit,better,value,low,high,confidence,samples,"
          + "lower_bound,versus,ratio,ratio_low,ratio_high,verdict,flags";

  private final CSVPrinter printer;

  private FigureCsv(CSVPrinter printer) {
    this.printer = printer;
  }

  /** Writes the figures of some comparisons, by the name of their file, and of JMH's rows. */
  public static void write(Map<String, Analysis> results, List<JmhRow> rows, Writer out)
      throws IOException {
    out.write(HEADER + "\r\n");
    FigureCsv csv = new FigureCsv(new CSVPrinter(out, CSVFormat.RFC4180));
    for (Map.Entry<String, Analysis> result : results.entrySet()) {
      csv.add(result.getKey(), result.getValue());
    }
    for (JmhRow row : rows) {
      csv.add(row);
    }
  }

  private void add(String source, Analysis analysis) throws IOException {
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

  private void add(JmhRow row) throws IOException {
    String parameters =
        Words.join(", ", Words.pairs(row.params(), "="), "threads=" + row.threads());
    add(
        row,
        parameters,
        row.mode(),
        row.higherIsBetter() ? "higher" : "lower",
        row.score(),
        row.score().flags());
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
      printer.print(isFormula(one) ? "'" + one : one);
    }
  }

  /** Whether a spreadsheet would run a cell. */
  private static boolean isFormula(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next != '\n' && !Character.isSpaceChar(next)) {
        return "=+-@\t\r".indexOf(next) >= 0;
      }
    }
    return false;
  }

  private void estimate(Estimate estimate) throws IOException {
    for (double number : new double[] {estimate.value(), estimate.low(), estimate.high()}) {
      printer.print(Double.isFinite(number) ? Double.toString(number) : "");
    }
  }
}
