package io.triloop.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.Timers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Replays programs whose callback order was recorded on Node 24. {@code -Dordering.cases=FILE}
 * replays others, which {@code generate.js} in the test resources makes.
 */
class NodeOrderingTest {
  private static final JsonMapper JSON = new JsonMapper();

  @TestFactory
  Stream<DynamicTest> callbacksRunInNodesOrder() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : cases().replace("\uFEFF", "").lines().filter(l -> !l.isBlank()).toList()) {
      tests.add(replay(line));
    }
    assertThat(tests).as("cases").isNotEmpty();
    return tests.stream();
  }

  private static String cases() throws IOException {
    String chosen = System.getProperty("ordering.cases", "");
    if (chosen.isEmpty()) {
      try (InputStream in = NodeOrderingTest.class.getResourceAsStream("ordering/cases.jsonl")) {
        return new String(in.readAllBytes(), UTF_8);
      }
    }
    Path file = Path.of(System.getProperty("maven.workingDirectory", "")).resolve(chosen);
    assertThat(file).as("-Dordering.cases").exists();
    return Files.readString(file);
  }

  private static DynamicTest replay(String line) throws JsonProcessingException {
    JsonNode recorded = JSON.readTree(line);
    List<Integer> expected = recorded.required("order").valueStream().map(JsonNode::asInt).toList();
    return DynamicTest.dynamicTest(
        "seed " + recorded.path("seed"),
        () -> assertThat(new Replay().run(recorded.required("program"))).isEqualTo(expected));
  }

  /** What {@code run.js} does, through the public API. */
  private static final class Replay {
    private final ManualClock clock = new ManualClock();
    private final LoopRuntime runtime = new LoopRuntime(clock);
    private final Timers timers = runtime.timers();
    private final Map<Integer, Registration> handles = new HashMap<>();
    private final List<Integer> order = new ArrayList<>();

    List<Integer> run(JsonNode program) {
      try (runtime) {
        runtime.run(() -> program.forEach(this::perform));
      }
      return order;
    }

    private void enter(JsonNode step) {
      order.add(step.get("id").asInt());
      step.path("body").forEach(this::perform);
    }

    private void perform(JsonNode step) {
      Runnable callback = () -> enter(step);
      int id = step.path("id").asInt();
      Duration ms = Duration.ofNanos(Math.round(step.path("ms").asDouble() * 1e6));
      switch (step.get("op").asText()) {
        case "nextTick" -> timers.nextTick(callback);
        case "microtask" -> timers.queueMicrotask(callback);
        case "immediate" -> handles.put(id, timers.setImmediate(callback));
        case "timeout" -> handles.put(id, timers.setTimeout(callback, ms));
        case "unrefTimeout" -> timers.setTimeout(callback, ms).unref();
        case "interval" -> repeat(callback, ms, step.get("times").asInt());
        case "clearImmediate", "clearTimeout" ->
            handles.getOrDefault(step.get("target").asInt(), Registration.NONE).cancel();
        case "beforeExit" -> onceBeforeExit(callback);
        // Node calls this one back directly. Ticks go first after that, as they do after a tick.
        case "stat" -> runtime.fs().stat(Path.of(".")).thenRun(() -> timers.nextTick(callback));
        case "busy" -> clock.advance(ms);
        case "catch" ->
            Promise.reject(new Exception())
                .thenRun(() -> {})
                .catchError(
                    error -> {
                      callback.run();
                      return null;
                    });
        default -> promise(step).thenRun(callback::run);
      }
    }

    private Promise<?> promise(JsonNode step) {
      JsonNode length = step.path("links");
      return switch (step.get("op").asText()) {
        case "then" -> links(length);
        case "adopt" -> Promise.done().thenCompose(unused -> links(length));
        case "finally" -> links(length).finallyDo(() -> {});
        case "all" -> Promise.all(inputs(step));
        case "race" -> Promise.race(inputs(step));
        default -> throw new IllegalArgumentException("unknown op in " + step);
      };
    }

    private static List<Promise<Void>> inputs(JsonNode step) {
      return step.get("inputs").valueStream().map(Replay::links).toList();
    }

    private static Promise<Void> links(JsonNode length) {
      Promise<Void> end = Promise.done();
      for (int i = 0; i < length.asInt(); i++) {
        end = end.thenRun(() -> {});
      }
      return end;
    }

    private void repeat(Runnable callback, Duration period, int times) {
      int[] left = {times};
      Registration[] interval = new Registration[1];
      interval[0] =
          timers.setInterval(
              () -> {
                if (--left[0] == 0) {
                  interval[0].cancel();
                }
                callback.run();
              },
              period);
    }

    private void onceBeforeExit(Runnable callback) {
      Registration[] hook = new Registration[1];
      hook[0] =
          runtime.onBeforeExit(
              () -> {
                hook[0].cancel();
                callback.run();
              });
    }
  }
}
