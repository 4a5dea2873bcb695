package io.triloop.bench.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.triloop.reports.result.Trial.Memory;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import oshi.SystemInfo;
import oshi.software.os.OSProcess;

/**
 * The parent's end of the protocol in {@link ServerControl}: a server or backend in a process of
 * its own. A call throws {@link IOException} if the process has died, or does not answer in time.
 */
public final class ChildProcess implements Closeable {
  private static final Duration START_PATIENCE = Duration.ofSeconds(60);
  private static final Duration ANSWER_PATIENCE = Duration.ofSeconds(20);
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(11);
  private static final int LOG_LINES = 60;
  private static final int LOG_LINE_LENGTH = 500;
  private static final Message ENDED = new Message("ended", Map.of());

  private final Launcher launcher;
  private final long launchedAt = System.nanoTime();
  private final Process process;
  private final List<Thread> readers;
  private final BlockingQueue<Message> messages = new LinkedBlockingQueue<>();
  private final ArrayDeque<String> log = new ArrayDeque<>();
  private Message ready = ENDED;
  private @Nullable InetSocketAddress address;
  private volatile boolean hung;

  /** Starts the process. Call {@link #awaitReady} next. */
  public ChildProcess(Launcher launcher, Launch launch) throws IOException {
    this.launcher = launcher;
    process = launcher.start(launch.plusEnvironment(ServerControl.VARIABLE, "1"));
    Thread.Builder threads = Thread.ofPlatform().name("triloop-child-output").daemon();
    readers =
        List.of(
            threads.start(() -> read(process.getErrorStream())),
            threads.start(
                () -> {
                  read(process.getInputStream());
                  messages.add(ENDED);
                }));
  }

  /** Waits until the process listens. */
  @SuppressWarnings("AddressSelection") // A literal has one address.
  public void awaitReady() throws IOException {
    ready = await("ready", START_PATIENCE);
    address = new InetSocketAddress("127.0.0.1", (int) required(ready, "port"));
  }

  public InetSocketAddress address() {
    if (address == null) {
      throw new IllegalStateException("the process is not ready");
    }
    return address;
  }

  /** {@link System#nanoTime} just before the process was started. */
  public long launchedAt() {
    return launchedAt;
  }

  public Map<String, String> equalSettings() {
    return ready.group("equal.");
  }

  public Map<String, String> ownSettings() {
    return ready.group("own.");
  }

  /** The process's totals so far. */
  public Sample sample() throws IOException {
    Message answer = ask("sample");
    Map<String, Double> counters = new HashMap<>();
    answer.group("counter.").forEach((name, value) -> counters.put(name, Double.valueOf(value)));
    Long jit = number(answer, "jitMillis");
    Long gc = number(answer, "gcMillis");
    return new Sample(
        System.nanoTime(),
        required(answer, "cpuNanos"),
        scheduledNanos(),
        number(answer, "allocatedBytes"),
        jit == null ? 0 : jit,
        gc == null ? 0 : gc,
        counters);
  }

  /** Has the process collect its garbage, and measures what is left. */
  public Memory memory() throws IOException {
    Message answer = ask("memory");
    Long rss = number(answer, "rssBytes");
    if (rss == null && isLocal()) {
      OSProcess seen = new SystemInfo().getOperatingSystem().getProcess((int) process.pid());
      rss = seen == null ? null : seen.getResidentMemory();
    }
    return new Memory(number(answer, "liveHeapBytes"), number(answer, "directBytes"), rss);
  }

  /** The end of what the process has printed. */
  public String log() {
    synchronized (log) {
      return String.join("\n", log);
    }
  }

  /** Asks the process to exit, and kills it if it does not. */
  @Override
  public void close() {
    try {
      process.getOutputStream().close();
      if (!hung && address != null) {
        process.waitFor(EXIT_PATIENCE.toMillis(), MILLISECONDS);
      }
    } catch (IOException e) {
      remember("(its input was closed already)");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      kill();
    }
  }

  /** Ends the process at once. */
  public void kill() {
    process.destroyForcibly();
    try {
      process.waitFor(EXIT_PATIENCE.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Message ask(String request) throws IOException {
    try {
      process.getOutputStream().write((request + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      messages.add(ENDED);
    }
    return await(request, ANSWER_PATIENCE);
  }

  private Message await(String kind, Duration patience) throws IOException {
    try {
      Message message = messages.poll(patience.toNanos(), NANOSECONDS);
      if (message == null) {
        hung = true;
        throw new IOException(
            "the process hung: no '" + kind + "' in " + patience.toSeconds() + " s");
      }
      if (!message.kind().equals(kind)) {
        messages.add(ENDED);
        if (!process.waitFor(2000, MILLISECONDS)) {
          throw new IOException(
              "the process said '" + message.kind() + "' instead of '" + kind + "'");
        }
        for (Thread reader : readers) {
          reader.join(1000);
        }
        throw new IOException("the process exited with code " + process.exitValue());
      }
      return message;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for a server");
    }
  }

  private void read(InputStream output) {
    try (var lines = new BufferedReader(new InputStreamReader(output, UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        String text = line;
        Message.parse(line).ifPresentOrElse(messages::add, () -> remember(text));
      }
    } catch (IOException e) {
      remember("(no more output: " + e.getMessage() + ")");
    }
  }

  private void remember(String line) {
    synchronized (log) {
      if (log.size() == LOG_LINES) {
        log.remove();
      }
      log.add(line.substring(0, Math.min(line.length(), LOG_LINE_LENGTH)));
    }
  }

  private boolean isLocal() {
    return launcher.equals(Launcher.LOCAL);
  }

  /** The process's own count of CPU time has a resolution of 10 ms, too coarse for a light load. */
  private long scheduledNanos() {
    if (!isLocal()) {
      return 0;
    }
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + process.pid() + "/task"))) {
      long total = 0;
      for (Path thread : threads) {
        String figures = Files.readString(thread.resolve("schedstat"));
        total += Long.parseLong(figures, 0, figures.indexOf(' '), 10);
      }
      return total;
    } catch (IOException | RuntimeException e) {
      return 0; // Not Linux, or a thread has just ended.
    }
  }

  private static @Nullable Long number(Message message, String name) {
    String text = message.fields().get(name);
    return text == null ? null : Math.round(Double.parseDouble(text));
  }

  private static long required(Message message, String name) throws IOException {
    Long value = number(message, name);
    if (value == null) {
      throw new IOException("the process said '" + message.kind() + "' without " + name);
    }
    return value;
  }
}
