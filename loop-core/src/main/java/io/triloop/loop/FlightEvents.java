package io.triloop.loop;

import io.triloop.spi.Stage;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The loop's events for Java Flight Recorder. None is even loaded until the recorder is. */
final class FlightEvents {
  /** A trimmed Java runtime may lack the module. */
  private static final boolean AVAILABLE = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private FlightEvents() {}

  static boolean mayRecord() {
    return AVAILABLE && FlightRecorder.isInitialized();
  }

  /** Returns {@code work}, made to record its time in the queue and on its thread. */
  static Runnable timed(Runnable work, WorkerPool pool) {
    PoolJob event = new PoolJob();
    if (!event.isEnabled()) {
      return work;
    }
    long submitted = System.nanoTime();
    event.queueDepth = pool.status().queued();
    event.begin();
    return () -> {
      event.queueTime = System.nanoTime() - submitted;
      work.run();
      event.commit();
    };
  }

  @Name("io.triloop.Callback")
  @Label("Loop Callback")
  @Description("One callback of an event loop, with the ticks and microtasks that followed it")
  @Category("Triloop")
  @Threshold("1 ms")
  @StackTrace(false)
  static final class Callback extends Event {
    @Label("Phase")
    String phase = "";

    /** Returns an event that has begun, or null if no recording wants it. */
    static @Nullable Callback begin(Stage phase) {
      Callback event = new Callback();
      if (!event.isEnabled()) {
        return null;
      }
      event.phase = phase.toString();
      event.begin();
      return event;
    }
  }

  @Name("io.triloop.PoolJob")
  @Label("Pool Job")
  @Description("A job of the worker pool, from when it was submitted until it ended")
  @Category("Triloop")
  @Threshold("1 ms")
  @StackTrace(false)
  static final class PoolJob extends Event {
    @Label("Time in Queue")
    @Timespan
    long queueTime;

    @Label("Jobs Ahead")
    int queueDepth;
  }
}
