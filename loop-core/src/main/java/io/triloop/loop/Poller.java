package io.triloop.loop;

import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.Errors;
import io.triloop.spi.Stage;
import io.triloop.spi.Tracer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a loop sleeps, and how it is woken.
 *
 * <p>The loop says that it is about to sleep, and only then looks at its inbox. A sender adds to
 * the inbox, and only then looks at whether the loop sleeps. One of them always sees the other, so
 * no wake-up is lost, and a loop that is awake costs its senders no system call.
 */
final class Poller {
  static final long FOREVER = Long.MAX_VALUE;

  private static final int BUFFER_SIZE = 128 * 1024;
  private static final int AWAKE = 0;
  private static final int SELECTING = 1;
  private static final int PARKED = 2;

  /** What a registered channel does when it is ready. The loop drains after it. */
  interface Pollable {
    void onReady(int readyOps);
  }

  private final EventLoop loop;
  private final Thread thread;
  private final Selector selector;
  private final AtomicInteger state = new AtomicInteger(AWAKE);
  private final Consumer<SelectionKey> dispatcher = this::dispatch;
  private @Nullable ByteBuffer buffer;

  Poller(EventLoop loop, Thread thread) {
    this.loop = loop;
    this.thread = thread;
    try {
      selector = Selector.open();
    } catch (IOException e) {
      throw Errors.translate(e, "open", "selector");
    }
  }

  /** Returns the loop's one I/O buffer, cleared. It is good until the next callback runs. */
  ByteBuffer buffer() {
    if (buffer == null) {
      buffer = ByteBuffer.allocateDirect(BUFFER_SIZE);
    }
    return buffer.clear();
  }

  SelectionKey register(SelectableChannel channel, int ops, Pollable target)
      throws ClosedChannelException {
    if (!selector.isOpen()) {
      throw new ClosedChannelException();
    }
    Tracer tracer = loop.tracer();
    if (tracer != null) {
      tracer.watching(target);
    }
    return channel.register(selector, ops, target);
  }

  /**
   * Waits up to {@code nanos} for I/O or mail, runs the I/O that is ready, and tells if any was.
   */
  boolean poll(long nanos) {
    if (selector.keys().isEmpty()) {
      if (nanos > 0) {
        park(nanos);
      }
      return false;
    }
    try {
      if (nanos == 0 || !prepareToSleep(SELECTING)) {
        return selector.selectNow(dispatcher) > 0;
      }
      // Rounded up, because select(0) would wait for ever.
      return selector.select(dispatcher, nanos == FOREVER ? 0 : Math.ceilDiv(nanos, 1_000_000L))
          > 0;
    } catch (IOException e) {
      loop.runtime().lifecycle().uncaught(new UncheckedIOException(e));
      return false;
    } finally {
      markAwake();
    }
  }

  /** Waits for mail alone. */
  void park() {
    releaseClosedChannels();
    park(FOREVER);
  }

  private void park(long nanos) {
    if (prepareToSleep(PARKED)) {
      if (nanos == FOREVER) {
        LockSupport.park(this);
      } else {
        LockSupport.parkNanos(this, nanos);
      }
      markAwake();
    }
  }

  private boolean prepareToSleep(int how) {
    // An interrupt that a callback left behind would turn every sleep into a spin.
    Thread.interrupted();
    state.set(how);
    if (loop.hasMail()) {
      markAwake();
      return false;
    }
    loop.meter.beginSleep();
    Tracer tracer = loop.tracer();
    if (tracer != null) {
      tracer.sleeping();
    }
    return true;
  }

  private void markAwake() {
    loop.meter.endSleep();
    if (state.getPlain() != AWAKE) {
      state.set(AWAKE);
    }
  }

  /** Safe from any thread. */
  void wake() {
    int how = state.get();
    if (how != AWAKE && state.compareAndSet(how, AWAKE)) {
      if (how == SELECTING) {
        selector.wakeup();
      } else {
        LockSupport.unpark(thread);
      }
    }
  }

  private void dispatch(SelectionKey key) {
    markAwake();
    // An earlier callback of this turn may have closed the channel.
    if (!key.isValid()) {
      return;
    }
    Pollable target = (Pollable) key.attachment();
    Tracer tracer = loop.tracer();
    loop.meter.beginCallback(Stage.POLL);
    if (tracer != null) {
      tracer.started(Stage.POLL, target);
    }
    try {
      target.onReady(key.readyOps());
    } catch (Throwable e) {
      loop.runtime().lifecycle().uncaught(e);
    }
    if (tracer != null) {
      tracer.ended();
    }
    loop.drain();
  }

  /** Closes a bound channel, and fulfils in the close phase, with its port free. */
  Promise<@Nullable Void> closePort(SelectableChannel channel) {
    Deferred<@Nullable Void> free = new Deferred<>(loop);
    Errors.closeQuietly(channel);
    loop.queueClose(
        () -> {
          releaseClosedChannels();
          free.resolve(null);
        });
    return free.promise();
  }

  /** The JDK keeps a closed channel's descriptor until the next select. Not for the poll phase. */
  private void releaseClosedChannels() {
    try {
      if (selector.isOpen() && !selector.keys().isEmpty()) {
        selector.selectNow(ready -> {});
      }
    } catch (IOException e) {
      loop.runtime().lifecycle().uncaught(new UncheckedIOException(e));
    }
  }

  void close() {
    selector.keys().forEach(key -> Errors.closeQuietly(key.channel()));
    Errors.closeQuietly(selector);
    buffer = null;
  }
}
