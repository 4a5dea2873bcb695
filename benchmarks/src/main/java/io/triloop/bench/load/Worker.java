package io.triloop.bench.load;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of the load: a selector, its connections, and every n-th burst.
 *
 * <p>Requests that are due but have no free connection are not stored: they are the numbers from
 * {@code nextRequest} up to the present. Free connections take turns, so that all are used. Busy
 * ones form a list in the order of sending, so that only its head can have timed out.
 *
 * <p>A selector cannot sleep for less than a millisecond, so shorter waits poll. The time of polls
 * that find nothing counts as idle, which keeps the busy share meaningful at 100% CPU.
 */
final class Worker implements Connection.Listener, Closeable {
  private static final int CONNECTS_AT_ONCE = 32;
  private static final int SENDS_BETWEEN_READS = 16;
  private static final long MILLI = 1_000_000;
  private static final long NAP_NANOS = 50_000;
  private static final long LONGEST_SLEEP_MILLIS = 10;
  private static final long CONNECT_PATIENCE_NANOS = 10_000 * MILLI;

  private final Traffic traffic;
  private final Mix mix;
  private final LoadGenerator.Options options;
  private final int index;
  private final long timeoutNanos;
  private final Selector selector = Selector.open();
  private final Consumer<SelectionKey> onReady = this::ready;
  private final List<Connection> connections = new ArrayList<>();
  private final ArrayDeque<Connection> free = new ArrayDeque<>();
  private @Nullable Connection oldest;
  private @Nullable Connection newest;

  private Schedule schedule = Schedule.closed(Duration.ofNanos(1));
  private Tally tally;
  private long start;
  private long end;
  private long now;
  private long nextRequest;
  private long nextDueAt;
  private boolean sending;
  private int keptFree;
  private boolean asleep;

  Worker(
      InetSocketAddress server, Traffic traffic, Mix mix, LoadGenerator.Options options, int index)
      throws IOException {
    this.traffic = traffic;
    this.mix = mix;
    this.options = options;
    this.index = index;
    timeoutNanos = traffic.timeout().toNanos();
    tally = new Tally(traffic, schedule, schedule.duration());
    var buffers = new Buffers(mix.longestEncoding() * traffic.pipeline());
    var shared = new Connection.Shared(server, traffic, mix, selector, buffers);
    for (int i = 0; i < share(traffic.connections()); i++) {
      connections.add(new Connection(shared, this));
    }
    free.addAll(connections);
  }

  /** Connects, a few at a time so as not to overflow the server's backlog. */
  void connect() throws IOException {
    for (int from = 0; from < connections.size(); from += CONNECTS_AT_ONCE) {
      List<Connection> batch =
          connections.subList(from, Math.min(from + CONNECTS_AT_ONCE, connections.size()));
      batch.forEach(Connection::open);
      long deadline = System.nanoTime() + Math.max(timeoutNanos, CONNECT_PATIENCE_NANOS);
      while (batch.stream().anyMatch(Connection::isConnecting)) {
        if (System.nanoTime() - deadline > 0) {
          throw new SocketTimeoutException("timed out after " + from + " connections");
        }
        stopIfInterrupted();
        selector.select(onReady, LONGEST_SLEEP_MILLIS);
      }
      for (Connection connection : batch) {
        IOException error = connection.connectError();
        if (error != null) {
          throw error;
        }
      }
    }
  }

  /** Follows the schedule from the given time until every request has met its fate. */
  Tally run(Schedule schedule, Tally tally, long start) throws IOException {
    // Notices connections that the server closed since the last run, before any is used.
    selector.selectNow(onReady);
    this.schedule = schedule;
    this.tally = tally;
    this.start = start;
    end = start + schedule.duration().toNanos();
    int concurrency = Math.min(schedule.concurrency(), traffic.connections());
    keptFree = schedule.isOpen() ? 0 : connections.size() - Math.max(1, share(concurrency));
    moveTo((long) index * traffic.pipeline());
    long cpuBefore = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    while (sending || oldest != null) {
      turn();
    }
    tally.finish(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - cpuBefore);
    return tally;
  }

  private void turn() throws IOException {
    stopIfInterrupted();
    now = System.nanoTime();
    expire();
    sendWhatIsDue();
    poll();
  }

  private void moveTo(long request) {
    nextRequest = request;
    sending = !schedule.isOpen() || request < schedule.requests();
    nextDueAt = schedule.isOpen() ? start + schedule.dueNanos(request) : start;
  }

  private void advance() {
    moveTo(nextRequest + (long) options.threads() * traffic.pipeline());
  }

  private boolean canSend() {
    return sending && free.size() > keptFree;
  }

  private void sendWhatIsDue() {
    if (!schedule.isOpen() && now - end >= 0) {
      sending = false;
    }
    for (int i = 0; i < SENDS_BETWEEN_READS && canSend() && now - nextDueAt >= 0; i++) {
      Connection connection = free.remove();
      long dueAt = schedule.isOpen() ? nextDueAt : now;
      // Waiting for a free connection is the server's doing; only the rest is our lag.
      tally.sent(Math.min(now - dueAt, now - connection.since));
      markBusy(connection);
      connection.send(nextRequest, dueAt);
      advance();
      now = System.nanoTime();
    }
  }

  private void expire() {
    while (oldest != null && now - oldest.since > timeoutNanos) {
      oldest.abandon(Failure.TIMED_OUT, "no response in time");
    }
    while (schedule.isOpen() && sending && now - nextDueAt > timeoutNanos) {
      for (int i = 0; i < traffic.pipeline(); i++) {
        failed(mix.classOf(nextRequest + i), nextDueAt, Failure.UNSENT, "not sent in time");
      }
      advance();
    }
  }

  private void poll() throws IOException {
    if (!sending && oldest == null) {
      return;
    }
    long wait = canSend() ? nextDueAt - now : LONGEST_SLEEP_MILLIS * MILLI;
    boolean spin = options.ownCpus() && (oldest != null || wait < 2 * MILLI);
    if (!spin && wait >= 2 * MILLI) {
      asleep = true;
      selector.select(onReady, Math.min(wait / MILLI - 1, LONGEST_SLEEP_MILLIS));
      wake();
    } else if (selector.selectNow(onReady) == 0 && wait > 0) {
      if (spin) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(Math.min(wait, NAP_NANOS));
      }
      tally.idle(now - start, System.nanoTime() - start);
    }
  }

  private void wake() {
    long before = now;
    now = System.nanoTime();
    if (asleep) {
      asleep = false;
      tally.idle(before - start, now - start);
    }
  }

  private void ready(SelectionKey key) {
    wake();
    if (key.isValid()) {
      ((Connection) key.attachment()).ready(key.readyOps());
      sendWhatIsDue();
    }
  }

  @Override
  public void completed(int requestClass, long dueAt) {
    tally.completed(requestClass, now - start, now - dueAt);
  }

  @Override
  public void failed(int requestClass, long dueAt, Failure failure, String detail) {
    // However quickly it failed, it must not improve a percentile.
    tally.failed(requestClass, now - start, Math.max(now - dueAt, timeoutNanos), failure, detail);
  }

  private void markBusy(Connection connection) {
    connection.since = now;
    connection.older = newest;
    if (newest == null) {
      oldest = connection;
    } else {
      newest.newer = connection;
    }
    newest = connection;
  }

  @Override
  public void burstEnded(Connection connection) {
    if (connection.older == null) {
      oldest = connection.newer;
    } else {
      connection.older.newer = connection.newer;
    }
    if (connection.newer == null) {
      newest = connection.older;
    } else {
      connection.newer.older = connection.older;
    }
    connection.older = null;
    connection.newer = null;
    connection.since = now;
    free.add(connection);
  }

  private int share(int total) {
    return total / options.threads() + (index < total % options.threads() ? 1 : 0);
  }

  private static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the load was interrupted");
    }
  }

  @Override
  public void close() throws IOException {
    connections.forEach(Connection::close);
    selector.close();
  }
}
