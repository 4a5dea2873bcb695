package io.triloop.reactor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.Channel;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.ImmediateEventExecutor;
import io.netty.util.concurrent.Promise;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.triloop.Registration;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.SerialContext;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.scheduler.NonBlocking;

/**
 * A Netty event loop as a context, which all of its connections share.
 *
 * <p>Netty runs tasks, and the tasks that they add, for a second before it looks at I/O again. It
 * collects scheduled tasks only once a turn, though, so a delay of zero means "after I/O".
 *
 * <p>Posted tasks wait in an inbox of ours, because Netty loses a task that races its shutdown.
 */
final class NettyContext extends SerialContext {
  /** How long tasks may keep I/O waiting. */
  private static final long TASK_MILLIS_PER_TURN = 1;

  private static final int TASKS_PER_CLOCK_READING = 8;

  private final Loop loop;
  private final String threadName;
  private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean inboxIsDue = new AtomicBoolean();
  private final Runnable inboxTask = this::serveInbox;
  private final Queue<Runnable> afterIo = new ArrayDeque<>();
  private final Runnable afterIoTask = this::serveAfterIo;
  private boolean afterIoIsDue;
  private boolean inboxIsBehind;
  private volatile @Nullable Thread thread;
  private volatile boolean ended;

  NettyContext(
      AbstractRuntime runtime, IoEventLoopGroup group, IoHandlerFactory io, String threadName) {
    super(runtime);
    this.threadName = threadName;
    loop = new Loop(group, io);
  }

  /** Returns the context of a channel on one of our loops. */
  static NettyContext of(Channel channel) {
    return of(channel.eventLoop());
  }

  static NettyContext of(EventExecutor loop) {
    return ((Loop) loop).context();
  }

  IoEventLoop eventLoop() {
    return loop;
  }

  @Override
  public void post(Runnable task) {
    inbox.add(task);
    if (ended) {
      postAfterClose(this::runInbox);
    } else if (!inboxIsDue.get() && inboxIsDue.compareAndSet(false, true)) {
      try {
        loop.execute(inboxTask);
      } catch (RejectedExecutionException stopping) {
        // The thread hands the inbox over as it ends.
      }
    }
  }

  /** Runs {@code event} as a callback of its own, later, without keeping the runtime alive. */
  void postEvent(Runnable event) {
    post(() -> run(event));
  }

  private void serveInbox() {
    inboxIsBehind = !runInbox();
    if (!inboxIsBehind) {
      inboxIsDue.set(false);
      if (inbox.isEmpty() || !inboxIsDue.compareAndSet(false, true)) {
        return;
      }
    }
    postImmediate(inboxTask);
  }

  /** Returns true if the inbox is empty, and false if the time for tasks is up. */
  private boolean runInbox() {
    long deadline = 0;
    int count = 0;
    for (Runnable task; (task = inbox.poll()) != null; ) {
      invoke(task);
      if (++count == TASKS_PER_CLOCK_READING) {
        deadline = System.nanoTime() + TASK_MILLIS_PER_TURN * 1_000_000;
      } else if (count % TASKS_PER_CLOCK_READING == 0
          && System.nanoTime() - deadline > 0
          && !ended) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected void postImmediate(Runnable task) {
    afterIo.add(task);
    if (!afterIoIsDue) {
      afterIoIsDue = true;
      schedule(0, afterIoTask);
    }
  }

  /** As {@link #postEvent}, once waiting I/O has had its turn. Call it in this context. */
  void postEventAfterIo(Runnable event) {
    postImmediate(() -> run(event));
  }

  private void serveAfterIo() {
    afterIoIsDue = false;
    for (int due = afterIo.size(); due > 0; due--) {
      invoke(afterIo.remove());
    }
  }

  /** Puts {@code task} on Netty's own timer queue. Safe from any thread. */
  Registration schedule(long delayNanos, Runnable task) {
    try {
      Future<?> timer = loop.schedule(task, delayNanos, NANOSECONDS);
      return () -> cancel(timer);
    } catch (RejectedExecutionException stopped) {
      return Registration.NONE;
    }
  }

  private static void cancel(Future<?> timer) {
    try {
      timer.cancel(false);
    } catch (RejectedExecutionException stopped) {
      // A loop drops its timers as it stops.
    }
  }

  private void startThread(Runnable nettyLoop) {
    Thread started = new LoopThread(() -> live(nettyLoop), threadName);
    thread = started;
    started.start();
  }

  private void live(Runnable nettyLoop) {
    bind(this);
    try {
      nettyLoop.run();
      runInbox();
    } finally {
      loop.terminated.trySuccess(null);
      ended = true;
      if (!inbox.isEmpty()) {
        postAfterClose(this::runInbox);
      }
    }
  }

  /** Waits for the thread of a loop that has been told to stop. */
  void join() throws InterruptedException {
    Thread running = thread;
    if (running != null) {
      Threads.join(List.of(running), running::interrupt);
    }
  }

  private final class Loop extends SingleThreadIoEventLoop {
    // Netty's own future tells its listeners on a global thread, which would outlive the runtime
    // and hold the JVM's exit up for a second.
    final Promise<@Nullable Void> terminated = ImmediateEventExecutor.INSTANCE.newPromise();

    Loop(IoEventLoopGroup group, IoHandlerFactory io) {
      super(
          group,
          (Executor) NettyContext.this::startThread,
          io,
          Integer.MAX_VALUE,
          RejectedExecutionHandlers.reject(),
          TASK_MILLIS_PER_TURN);
    }

    NettyContext context() {
      return NettyContext.this;
    }

    @Override
    protected void afterRunningAllTasks() {
      // The inbox's own task waits behind every timer that is due, which may be many turns.
      if (inboxIsBehind) {
        inboxIsBehind = !runInbox();
      }
      // Other libraries' handlers on this loop can settle promises, and know nothing of draining.
      drain();
    }

    @Override
    public Future<?> terminationFuture() {
      return terminated;
    }
  }

  /** A thread on which Reactor refuses to block, and Netty finds its buffer caches quickly. */
  private static final class LoopThread extends FastThreadLocalThread implements NonBlocking {
    LoopThread(Runnable body, String name) {
      super(body, name);
      setDaemon(true);
    }
  }
}
