package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import io.footfall.testdata.Assumptions;
import io.footfall.testdata.Directories;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Drives the dashboard in the headless Chromium on the {@code PATH}. */
final class Chromium implements AutoCloseable {
  private final Path directory;
  private final ChromeDriver driver;

  Chromium() {
    File browser =
        Assumptions.assumePresent(
                Assumptions.findOnPath("chromium", "chromium-browser", "google-chrome"), "chromium")
            .toFile();
    File chromedriver =
        Assumptions.assumePresent(Assumptions.findOnPath("chromedriver"), "chromedriver").toFile();
    directory = Directories.createTemporary("chromium");
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser)
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,1000",
                "--user-data-dir=" + directory.resolve("profile"));
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", logs);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build(), options);
    driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", directory.toString()));
    // A zone far from the configured one, with daylight saving time.
    driver.executeCdpCommand(
        "Emulation.setTimezoneOverride", Map.of("timezoneId", "America/Los_Angeles"));
    driver.get("about:blank");
    driver.manage().logs().get(LogType.PERFORMANCE);
  }

  /** Loads a page again, at an address such as {@code visits/month/2019-07-01}. */
  void open(Path page, String address) {
    driver.get("about:blank");
    driver.get(page.toUri() + "#" + address);
  }

  WebElement element(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Clicks an element somewhere between its left edge, at 0, and its right, at 1. */
  void click(String selector, double across) {
    WebElement element = element(selector);
    int fromMiddle = (int) ((across - 0.5) * element.getSize().getWidth());
    new Actions(driver).moveToElement(element, fromMiddle, 0).click().perform();
  }

  /** Presses keys wherever the focus is. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void back() {
    driver.navigate().back();
  }

  /** Waits until the first element of a kind has this text, and its charts are drawn. */
  void waitForText(String selector, String text) {
    waitUntil(() -> texts(selector).indexOf(text) == 0 && texts(".chart:empty").isEmpty());
    assertThat(texts(selector)).first().isEqualTo(text);
  }

  List<String> texts(String selector) {
    return script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
  }

  /** The cells of a panel's table. */
  List<List<String>> rows(String panel) {
    return script(
        "return [...document.querySelectorAll(arguments[0])].map(r => [...r.cells].map(c => c.textContent))",
        "#" + panel + " tbody tr");
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The script decides the type.
  <T> T script(String script, Object... arguments) {
    return (T) driver.executeScript(script, arguments);
  }

  /** Downloads a panel's CSV, and gives its rows, headings first. */
  List<List<String>> download(String panel) throws IOException {
    element("#" + panel + " .csv").click();
    Supplier<File[]> files =
        () -> directory.toFile().listFiles((in, name) -> name.endsWith(".csv"));
    waitUntil(() -> files.get().length > 0 && files.get()[0].length() > 0);
    assertThat(files.get()).hasSize(1);
    Path file = files.get()[0].toPath();
    String text = Files.readString(file);
    Files.delete(file);
    assertThat(text).startsWith("\uFEFF");
    CsvParserSettings exactly = new CsvParserSettings();
    exactly.getFormat().setLineSeparator("\r\n");
    exactly.setNormalizeLineEndingsWithinQuotes(false);
    exactly.setEmptyValue("");
    return new CsvParser(exactly)
        .parseAll(new StringReader(text.substring(1))).stream().map(Arrays::asList).toList();
  }

  /**
   * Since the last call, pages have logged no warning or error, and asked for nothing but
   * themselves.
   */
  void assertNoErrorsOrRequests() throws IOException {
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    List<String> requests = new ArrayList<>();
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode message = new ObjectMapper().readTree(entry.getMessage()).get("message");
      if (message.get("method").asText().equals("Network.requestWillBeSent")) {
        requests.add(message.at("/params/request/url").asText());
      }
    }
    assertThat(requests).isNotEmpty().allMatch(url -> url.matches("file:.*\\.html|data:.*"));
  }

  private static void waitUntil(BooleanSupplier done) {
    Instant deadline = Instant.now().plusSeconds(20);
    while (!done.getAsBoolean() && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  @Override
  public void close() {
    driver.quit();
    Directories.delete(directory);
  }
}
