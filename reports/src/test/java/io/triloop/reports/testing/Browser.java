package io.triloop.reports.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * Headless Chromium for tests of pages. Start one in {@code @BeforeAll} and close it in
 * {@code @AfterAll}.
 */
public final class Browser implements AutoCloseable {
  // Selenium warns when it has no DevTools bindings for this Chromium, which nothing here needs.
  private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;

  private Browser(ChromeDriver driver) {
    this.driver = driver;
  }

  /** Starts the Chromium on PATH. Without one the test is skipped, or fails when CI is set. */
  public static Browser start() {
    SELENIUM_LOG.setLevel(Level.SEVERE);
    ChromeOptions options = new ChromeOptions();
    options.setBinary(onPath("chromium", "chromium-browser", "google-chrome"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1280,900");
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
    return new Browser(new ChromeDriver(service, options));
  }

  private static File onPath(String... names) {
    String missing = "needs " + names[0] + " on PATH";
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst()
        .orElseGet(() -> System.getenv("CI") == null ? abort(missing) : fail(missing));
  }

  /** For whatever this class has no method for. */
  public ChromeDriver driver() {
    return driver;
  }

  /** Loads a page from disk. */
  public void open(Path page) {
    driver.get(page.toUri().toString());
  }

  /** The first element that a CSS selector matches. */
  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Every element that a CSS selector matches. */
  public List<WebElement> findAll(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** The value of a JavaScript expression in the page. */
  public Object eval(String expression) {
    return driver.executeScript("return " + expression);
  }

  /** Waits up to 30 s for a JavaScript expression to be truthy. */
  public void waitUntil(String expression) throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(30);
    while (!Boolean.TRUE.equals(eval("!!(" + expression + ")"))) {
      if (Instant.now().isAfter(deadline)) {
        fail("never true: " + expression + "; console: " + consoleErrors());
      }
      Thread.sleep(Duration.ofMillis(20));
    }
  }

  /** The console's errors and warnings since the last call, failed requests among them. */
  public List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Sets the viewport in CSS pixels. Unlike a window, it can be as narrow as a phone. */
  public void viewport(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Sets the reader's preferred colour scheme. */
  public void darkMode(boolean dark) {
    var scheme = Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light");
    driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
  }

  /** Saves the viewport as a PNG. */
  public void screenshot(Path png) throws IOException {
    Files.write(png, driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
