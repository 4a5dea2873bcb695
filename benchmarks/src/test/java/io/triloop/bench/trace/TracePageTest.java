package io.triloop.bench.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.reports.testing.Browser;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Tag("slow")
class TracePageTest {
  private static final String MIXED =
      """
      timers.setTimeout(() -> System.out.println("timeout"), Duration.ofMillis(1));
      timers.setImmediate(() -> System.out.println("immediate"));
      Promise.done().thenRun(() -> System.out.println("</script><img src=x> /*DATA*/"));
      timers.nextTick(() -> System.out.println("tick"));
      runtime.offload(() -> 1)
          .thenRun(() -> System.out.println("offloaded"));
      timers.setTimeout(() -> {}, Duration.ofHours(1)).cancel();
      """;

  @AutoClose private static Browser browser;
  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = Browser.start();
  }

  @AfterEach
  void theConsoleIsClean() {
    assertThat(browser.consoleErrors()).isEmpty();
  }

  private void open(String body, String... options) throws IOException {
    Traced traced = Traced.run(folder, body, options);
    assertThat(traced.command().exit()).as(traced.command().err()).isZero();
    browser.viewport(1280, 900);
    browser.open(traced.page());
  }

  private static String text(String selector) {
    return (String) browser.eval("document.querySelector('" + selector + "').textContent");
  }

  private static void stepUntil(String story) {
    browser.eval(
        """
        (() => {
          for (let n = 0; n < 500 && !$('story').textContent.includes('%s'); n++) $('forward').click();
        })()\
        """
            .formatted(story));
    assertThat(text("#story")).contains(story);
  }

  @Test
  void steppingShowsTheQueuesThePhaseAndTheLineThatScheduledEachCallback() throws IOException {
    open(MIXED);
    stepUntil("main returns");
    assertThat(text(".queue.TICKS")).contains("nextTick", "line 6");
    assertThat(text(".queue.MICROTASKS")).contains("thenRun", "line 5");
    assertThat(text(".queue.WAITING")).contains("thenRun", "line 8");
    assertThat(text(".queue.TIMERS")).contains("setTimeout", "line 3").doesNotContain("line 9");
    assertThat(text(".queue.CHECK")).contains("setImmediate", "line 4");
    assertThat(text("#output")).isEmpty();

    stepUntil("prints: immediate");
    assertThat(text("#phase")).isEqualTo("check");
    assertThat(text("#running")).contains("scheduled on line 4");
    assertThat(text("#source .lit")).startsWith("timers.setImmediate");
    assertThat(text("#output")).startsWith("tick</script><img src=x> /*DATA*/");

    browser.find("#back").click();
    assertThat(text("#output")).doesNotContain("immediate");
    browser.find("body").sendKeys(Keys.HOME);
    stepUntil("Worker 1 takes");
    assertThat(text(".worker.busy")).contains("offload", "line 7");
    browser.find("#last").click();
    assertThat(text("#output")).contains("timeout", "offloaded");
    assertThat(browser.findAll(".chip")).isEmpty();
  }

  @Test
  void itPlaysToTheEndAndFitsAPhone() throws IOException, InterruptedException {
    open("timers.setImmediate(() -> System.out.println(\"last\"));");
    browser.viewport(375, 700);
    browser.find("#every-phase").click();
    browser.find("#speed option:last-child").click();
    browser.find("#play").click();
    browser.waitUntil("$('output').textContent === 'last' && $('play').textContent === 'Play'");
    assertThat(browser.eval("document.documentElement.scrollWidth <= innerWidth")).isEqualTo(true);
    browser.find("#first").click();
    stepUntil("Prepare phase");
  }

  @Test
  void anEndlessRunIsCutAndThePageSaysSo() throws IOException {
    open(
        "new Runnable() { public void run() { timers.nextTick(this); } }.run();",
        "--max-events",
        "300");
    assertThat(text("#notices")).contains("cut after 300 events");
    assertThat(text("#facts")).contains("300 events");
    browser.find("#last").click();
    assertThat(text("#phase")).isEqualTo("main");
  }
}
