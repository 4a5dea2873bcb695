package io.triloop.bench.jmh;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** For suites whose baselines are a Netty event loop or a single virtual thread. */
public abstract class SchedulerSuite extends Suite {
  /** Starts a Netty event loop that lasts for the trial. */
  protected final EventLoop nettyLoop() {
    EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    keep(() -> group.shutdownGracefully(0, 5, SECONDS).sync());
    return group.next();
  }

  /** Starts something that runs tasks one at a time: a baseline, or a runtime's root context. */
  protected final Executor serialExecutor(String name) {
    return switch (name) {
      case "netty" -> nettyLoop();
      case "plain-vthread" -> keep(Executors.newSingleThreadExecutor(Thread.ofVirtual().factory()));
      default -> start(name).root();
    };
  }

  /** Enters {@code home}, and runs {@code length} tasks that each hand the next to {@code via}. */
  static long chain(Executor home, Executor via, int length) {
    Countdown chain =
        new Countdown(length) {
          @Override
          void onward() {
            via.execute(this);
          }
        };
    home.execute(() -> via.execute(chain));
    return chain.await();
  }

  /** A task that expects to run so many times, never at once. */
  static class Countdown implements Runnable {
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private final int expected;
    private int runs;

    Countdown(int expected) {
      this.expected = expected;
    }

    @Override
    public final void run() {
      if (++runs == expected) {
        done.complete(true);
      } else {
        onward();
      }
    }

    /** Follows every run but the last. */
    void onward() {}

    final long await() {
      done.join();
      return check(runs, expected);
    }
  }
}
