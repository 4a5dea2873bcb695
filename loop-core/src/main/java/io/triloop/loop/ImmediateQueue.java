package io.triloop.loop;

import io.triloop.Immediate;
import io.triloop.spi.Stage;
import io.triloop.spi.TaskQueue;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The check phase. */
final class ImmediateQueue {
  private final EventLoop loop;
  private final TaskQueue<Entry> queue = new TaskQueue<>();
  private int referenced;

  ImmediateQueue(EventLoop loop) {
    this.loop = loop;
  }

  /** Safe from any thread. */
  Immediate add(Runnable callback) {
    Entry entry = new Entry(callback);
    if (loop.isCurrent()) {
      entry.enqueue();
    } else {
      loop.execute(entry::enqueue);
    }
    return entry;
  }

  /** Runs those that were queued when the phase began. The ones they add wait a turn. */
  void runBatch() {
    loop.enter(Stage.CHECK);
    for (int left = queue.size(); left > 0; left--) {
      Entry entry = queue.poll();
      Runnable callback = entry == null ? null : entry.take();
      if (entry != null && callback != null && !loop.runtime().isClosed()) {
        loop.run(Stage.CHECK, entry, callback);
      }
    }
  }

  boolean hasReferenced() {
    return referenced > 0;
  }

  List<String> describeReferenced() {
    return Collections.nCopies(referenced, "immediate");
  }

  private void count(int change) {
    referenced += change;
    loop.addReferences(change);
  }

  private final class Entry implements Immediate {
    private @Nullable Runnable callback;
    private boolean queued;
    private boolean keepsAlive = true;

    Entry(Runnable callback) {
      this.callback = callback;
    }

    void enqueue() {
      if (callback != null) {
        queued = true;
        queue.add(this);
        loop.traceQueued(Stage.CHECK, this);
        if (keepsAlive) {
          count(1);
        }
      }
    }

    @Nullable Runnable take() {
      Runnable taken = callback;
      callback = null;
      if (queued && keepsAlive) {
        count(-1);
      }
      queued = false;
      return taken;
    }

    @Override
    public void cancel() {
      loop.dispatch(
          () -> {
            take();
            loop.traceDropped(Stage.CHECK, this);
          });
    }

    @Override
    public Immediate ref() {
      return setReferenced(true);
    }

    @Override
    public Immediate unref() {
      return setReferenced(false);
    }

    private Immediate setReferenced(boolean wanted) {
      loop.dispatch(
          () -> {
            if (queued && wanted != keepsAlive) {
              count(wanted ? 1 : -1);
            }
            keepsAlive = wanted;
          });
      return this;
    }
  }
}
