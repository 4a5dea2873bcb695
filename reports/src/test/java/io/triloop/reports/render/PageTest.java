package io.triloop.reports.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.Reports;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.testing.Browser;
import io.triloop.reports.testing.Jmh;
import io.triloop.reports.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The page in a real browser. No test may leave an error in the console, or make a request. */
@Tag("slow")
class PageTest {
  private static final String CARD = "#scenario-1 .card";

  @TempDir static Path folder;
  private static Browser browser;

  @BeforeAll
  static void start() throws IOException {
    browser = Browser.start();
    Reports.write(Samples.everything(), folder);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void open() {
    browser.viewport(1280, 900);
    browser.darkMode(false);
    browser.open(folder.resolve("index.html"));
  }

  @AfterEach
  void isQuiet() {
    // The page's own policy turns any attempt at a request into an error in the console.
    assertThat(browser.consoleErrors()).isEmpty();
    assertThat(browser.eval("performance.getEntriesByType('resource').length")).isEqualTo(0L);
  }

  @Test
  void drawsEveryChartWithItsAxesNamed() {
    browser.eval(
        "document.querySelectorAll('details').forEach(fold => fold.open = true), Cards.drawAll(500)");

    assertThat(browser.findAll(".card")).hasSizeGreaterThan(40);
    assertThat(
            browser.eval(
                "[...document.querySelectorAll('.card')].filter(card => card.querySelectorAll('.plot svg path').length < 3 || !card.querySelector('.plot').textContent.includes(Cards.of(card).chart.y.name)).length"))
        .isEqualTo(0L);
    assertThat(browser.find(CARD + ":nth-child(3) .plot").getDomProperty("textContent"))
        .contains("target 10 ms");
  }

  @Test
  void theFirstScreenAnswersTheQuestion(@TempDir Path other) throws IOException {
    Reports.write(
        Samples.plaintext(
            Samples.all(Samples.cpu("loop", 5, 5, 5), Samples.cpu("reactor", 9, 9, 9))),
        other);
    browser.open(other.resolve("index.html"));

    assertThat(browser.find(".findings").getText()).contains("loop is ahead");
    assertThat(browser.find(".entry.good").getText()).contains("5.00 µs", "ahead", "0.56× reactor");
    assertThat(
            browser.eval(
                "document.querySelector('.verdicts').getBoundingClientRect().bottom < innerHeight"))
        .isEqualTo(true);
  }

  @Test
  void aChartsControlsWorkByKeyboard() throws InterruptedException {
    String card = show(CARD + ":nth-child(2)");
    assertThat(plotText(card)).startsWith("CPU per request (µs)0");

    press(card, "Log");
    assertThat(plotText(card)).startsWith("CPU per request (µs)1");

    press(card, "Table");
    assertThat(browser.find(card + " table").getText()).contains("loop", "4.54 µs", "ahead");
  }

  @Test
  void theLegendHidesALineAndTheMenuChangesTheMeasure() throws InterruptedException {
    String curves = show(CARD + ":nth-child(3)");
    String vthreadsLine = curves + " .plot path[stroke='#e08a00']";
    assertThat(browser.findAll(vthreadsLine)).isNotEmpty();
    press(curves, "vthread");
    assertThat(browser.findAll(vthreadsLine)).isEmpty();

    String memory = show(CARD + ":nth-child(5)");
    browser.find(memory + " select").sendKeys(Keys.ARROW_DOWN);
    assertThat(plotText(memory)).contains("Allocation per request");
  }

  @Test
  void aChartSavesAsAnSvgThatStandsAlone(@TempDir Path downloads) throws Exception {
    browser
        .driver()
        .executeCdpCommand(
            "Browser.setDownloadBehavior",
            Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    Path saved = downloads.resolve("verdicts-cpu-per-request-by-scenario.svg");

    press(show("#verdicts .card"), "SVG");
    while (!Files.exists(saved) || Files.size(saved) == 0) {
      Thread.sleep(Duration.ofMillis(20));
    }

    var svg =
        DocumentBuilderFactory.newDefaultNSInstance()
            .newDocumentBuilder()
            .parse(saved.toFile())
            .getDocumentElement();
    assertThat(svg.getNamespaceURI()).isEqualTo("http://www.w3.org/2000/svg");
    assertThat(svg.getTextContent())
        .contains("CPU per request by scenario", "plaintext", "4.54 µs");
    assertThat(saved).content().contains("#0072b2").doesNotContain("var(--", "<script");
  }

  @Test
  void aFigureLeadsToItsTrialsAndTheCommand() throws InterruptedException {
    browser.find(".verdicts a[href='#scenario-3-trials-2']").sendKeys(Keys.ENTER);
    browser.waitUntil("document.getElementById('scenario-3-trials-2').open");

    assertThat(browser.find("#scenario-3-trials-2").getText())
        .contains("reactor: 3 trials", "Round 1, common rate", "triloop compare --scenario file");
    assertThat(
            browser.eval(
                "[...document.querySelectorAll('a[href^=\"#\"]')].filter(a => !document.querySelector(a.hash)).length"))
        .isEqualTo(0L);
  }

  @Test
  void followsDarkModeAndPrintsLight() throws InterruptedException {
    String card = show(CARD);
    browser.darkMode(true);
    browser.waitUntil("document.querySelector('" + card + " path[fill=\"#3d9be0\"]')");

    browser.eval("dispatchEvent(new Event('beforeprint'))");
    assertThat(browser.findAll("#scenario-3 .plot path[fill='#0072b2']")).isNotEmpty();
    browser.eval("dispatchEvent(new Event('afterprint'))");
    assertThat(browser.eval("document.documentElement.dataset.theme")).isEqualTo("dark");

    browser.find("#theme").sendKeys(Keys.ENTER);
    assertThat(browser.findAll(card + " path[fill='#0072b2']")).isNotEmpty();
  }

  @Test
  void fitsAPhone() throws InterruptedException {
    browser.viewport(360, 740);
    browser.driver().navigate().refresh();
    show(CARD);

    assertThat(browser.eval("document.documentElement.scrollWidth <= innerWidth")).isEqualTo(true);
    assertThat(browser.find("#contents").isDisplayed()).isFalse();
    browser.find("#menu").click();
    assertThat(browser.find("#contents").isDisplayed()).isTrue();
  }

  @Test
  void namesStayTextInThePageItsChartsAndItsTooltips(@TempDir Path other) throws Exception {
    String name = "</script><img src=x onerror=console.error(1)>{b|c}\"";
    Path ours = other.resolve("result.json");
    ResultFile.create(Samples.named(name), ours);
    Reports.write(
        List.of(
            ours,
            Jmh.write(
                other.resolve("jmh.json"),
                Jmh.nanos("a.B." + name.replace('.', '_'), 5, name, name))),
        other);
    browser.open(other.resolve("index.html"));

    String card = show(CARD);
    press(card, "Table");
    browser.eval(
        "Cards.of(document.querySelector('"
            + card
            + "')).canvas.dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex: 0})");
    browser.waitUntil("document.querySelector('.tip')");
    assertThat(browser.find(".tip").getDomProperty("textContent")).startsWith(name);
    assertThat(browser.find(card + " table").getText()).contains(name);
    assertThat(browser.find("#scenario-1 h2").getText()).isEqualTo(name);
    browser.eval("Cards.drawAll(500)");
    assertThat(browser.findAll("img")).isEmpty();
  }

  @Test
  void tenThousandJmhRowsEnterThePageAFewAtATime(@TempDir Path other) throws Exception {
    ObjectNode[] rows =
        IntStream.range(0, 10_000)
            .mapToObj(
                i -> Jmh.nanos("a.Suite" + i / 100 + "x.m" + i % 5, 1 + i, "size", "" + i / 5 % 20))
            .toArray(ObjectNode[]::new);
    Reports.write(List.of(Jmh.write(other.resolve("jmh.json"), rows)), other);
    browser.open(other.resolve("index.html"));

    assertThat(browser.findAll("#suites section")).hasSize(4);
    browser.find("#more").sendKeys(Keys.ENTER);
    assertThat(browser.findAll("#suites section")).hasSize(8);

    browser.find("#filter").sendKeys("suite99x");
    assertThat(browser.find("#matches").getText()).isEqualTo("Showing 1 of 100 groups");
    assertThat(plotText(show("#suites .card"))).contains("size", "ns/op");

    browser.eval("location.hash = '#jmh-12'");
    browser.waitUntil("document.getElementById('jmh-12')");
  }

  /** Scrolls to a card and waits for its chart. */
  private static String show(String card) throws InterruptedException {
    browser.eval("document.querySelector('" + card + "').scrollIntoView()");
    browser.waitUntil("document.querySelector('" + card + " .plot svg')");
    return card;
  }

  private static String plotText(String card) {
    return browser.find(card + " .plot svg").getDomProperty("textContent").replace("\n", "");
  }

  private static void press(String card, String label) {
    browser.find(card).findElement(By.xpath(".//button[.='" + label + "']")).sendKeys(Keys.ENTER);
  }
}
