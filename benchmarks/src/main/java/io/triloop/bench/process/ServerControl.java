package io.triloop.bench.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;

/**
 * The server's end of the protocol by which {@code compare} controls it. A server's {@code main}
 * calls this once it listens; started by hand, the calls do nothing.
 *
 * {@snippet :
 * new ServerControl().equal("backlog", 4096).own("pool", 4).counter("cancelled", n::sum).ready(port);
 * }
 *
 * <p>The protocol, for servers in other languages. It is on when {@code TRILOOP_CONTROL} is in the
 * environment. The server prints lines of {@code @triloop KIND} followed by {@code name=value}
 * fields, with a tab before each. Its other output is its log.
 *
 * <ul>
 *   <li>It prints {@code ready} with {@code port}, and its effective settings as {@code equal.NAME}
 *       and {@code own.NAME}.
 *   <li>To the line {@code sample} on its input it answers {@code sample} with {@code cpuNanos},
 *       and optionally {@code allocatedBytes}, {@code jitMillis}, {@code gcMillis} and {@code
 *       counter.NAME}, all totals since its start.
 *   <li>To {@code memory} it collects garbage and answers {@code memory}, optionally with {@code
 *       liveHeapBytes}, {@code directBytes} and {@code rssBytes}.
 *   <li>When its input ends it exits. That is how it is stopped, and how it learns that its parent
 *       was killed.
 * </ul>
 */
public final class ServerControl {
  static final String VARIABLE = "TRILOOP_CONTROL";
  private static final Path STATUS = Path.of("/proc/self/status");
  private static final long EXIT_PATIENCE_SECONDS = 10;

  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, DoubleSupplier> counters = new ConcurrentHashMap<>();
  private volatile LongSupplier libraryDirectBytes = () -> 0;
  private boolean watching;

  /** Whether {@code compare} started this process. */
  public static boolean isControlled() {
    return System.getenv(VARIABLE) != null;
  }

  /** States an effective setting that must be the same for every contender. */
  public ServerControl equal(String name, Object value) {
    settings.put("equal." + name, value.toString());
    return this;
  }

  /** States an effective setting that belongs to this server's model, such as its pool size. */
  public ServerControl own(String name, Object value) {
    settings.put("own." + name, value.toString());
    return this;
  }

  /** Offers a figure to a scenario's check. It is read from another thread. */
  public ServerControl counter(String name, DoubleSupplier value) {
    counters.put(name, value);
    return this;
  }

  /**
   * Gives a library's own count of direct memory, since the JDK misses what Netty allocates past
   * it. The larger of the two is reported.
   */
  public ServerControl directMemory(LongSupplier bytes) {
    libraryDirectBytes = bytes;
    return this;
  }

  /** Has the process exit with its parent from now on, instead of from {@link #ready}. */
  public ServerControl watchParent() {
    if (isControlled() && !watching) {
      watching = true;
      Thread.ofPlatform().name("triloop-control").daemon().start(this::answerUntilInputEnds);
    }
    return this;
  }

  /** Tells the parent where the server listens, and answers it from a daemon thread. */
  public void ready(int port) {
    if (!isControlled()) {
      return;
    }
    equal("CPUs", Runtime.getRuntime().availableProcessors());
    var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    equal("heap", (Long.parseLong(options.getVMOption("MaxHeapSize").getValue()) >> 20) + " MiB");
    equal(
        "collector",
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .map(GarbageCollectorMXBean::getName)
            .collect(joining(", ")));
    own("JDK", Runtime.version());
    own("JVM flags", String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()));
    counter(Pauses.COUNTER, Pauses.watch()::totalMillis);
    settings.put("port", Integer.toString(port));
    watchParent();
    tell("ready", settings);
  }

  private void answerUntilInputEnds() {
    try {
      var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String request; (request = input.readLine()) != null; ) {
        tell(request, request.equals("memory") ? memory() : sample());
      }
    } catch (IOException | RuntimeException e) {
      System.err.println("cannot answer the parent: " + e);
    } finally {
      // Shutdown hooks get their chance, to write a recording for one, but cannot keep us alive.
      CompletableFuture.delayedExecutor(EXIT_PATIENCE_SECONDS, TimeUnit.SECONDS, Runnable::run)
          .execute(() -> Runtime.getRuntime().halt(1));
      Runtime.getRuntime().exit(0);
    }
  }

  private Map<String, String> sample() {
    var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long gcMillis = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      gcMillis += collector.getCollectionTime();
    }
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("cpuNanos", Long.toString(system.getProcessCpuTime()));
    fields.put("allocatedBytes", Long.toString(threads.getTotalThreadAllocatedBytes()));
    fields.put(
        "jitMillis",
        Long.toString(ManagementFactory.getCompilationMXBean().getTotalCompilationTime()));
    fields.put("gcMillis", Long.toString(gcMillis));
    counters.forEach(
        (name, value) -> fields.put("counter.".concat(name), Double.toString(value.getAsDouble())));
    return fields;
  }

  private Map<String, String> memory() throws IOException {
    ManagementFactory.getMemoryMXBean().gc();
    long live =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .map(MemoryPoolMXBean::getCollectionUsage)
            .filter(Objects::nonNull)
            .mapToLong(usage -> usage.getUsed())
            .sum();
    long direct =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("liveHeapBytes", Long.toString(live));
    fields.put("directBytes", Long.toString(Math.max(direct, libraryDirectBytes.getAsLong())));
    // The parent cannot see into a container, so on Linux the server says it.
    if (Files.exists(STATUS)) {
      Files.readAllLines(STATUS, ISO_8859_1).stream()
          .filter(line -> line.startsWith("VmRSS:"))
          .map(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
          .forEach(bytes -> fields.put("rssBytes", bytes.toString()));
    }
    return fields;
  }

  private static void tell(String kind, Map<String, String> fields) {
    System.out.writeBytes(new Message(kind, fields).line().concat("\n").getBytes(UTF_8));
    System.out.flush();
  }
}
