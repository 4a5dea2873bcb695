package io.triloop.loop;

import io.triloop.spi.Stage;
import io.triloop.spi.Tracer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The timers phase, arranged as Node's: a list a duration, under a heap of lists. Programs use few
 * durations, so setting and cancelling take constant time. A list runs all its due timers before
 * the next list starts, which is why overdue timers do not fire strictly by deadline.
 */
final class TimerQueue {
  private final EventLoop loop;
  private final Map<Long, TimerList> lists = new HashMap<>();
  private final TimerHeap heap = new TimerHeap();
  private long sequence;

  /** Saves the map lookup, and stays in the map when empty, since it will likely fill again. */
  private @Nullable TimerList lastUsed;

  TimerQueue(EventLoop loop) {
    this.loop = loop;
  }

  /** Sets {@code timer}, or moves it, to be due one duration after {@code start}. */
  void insert(LoopTimeout timer, long start) {
    if (timer.list != null) {
      timer.list.unlink(timer);
      loop.traceDropped(Stage.TIMERS, timer);
    }
    timer.deadline = start + timer.duration;
    Tracer tracer = loop.tracer();
    if (tracer != null) {
      tracer.timerSet(timer, timer.deadline - loop.now());
    }
    TimerList list = listFor(timer.duration);
    list.append(timer);
    if (list.heapIndex < 0) {
      list.expiry = timer.deadline;
      list.sequence = sequence++;
      heap.add(list);
    }
  }

  private TimerList listFor(long duration) {
    TimerList list = lastUsed;
    if (list == null || list.duration != duration) {
      if (list != null && list.heapIndex < 0) {
        lists.remove(list.duration);
      }
      list = lists.computeIfAbsent(duration, TimerList::new);
      lastUsed = list;
    }
    return list;
  }

  void remove(LoopTimeout timer) {
    TimerList list = timer.list;
    if (list != null) {
      list.unlink(timer);
      retireIfEmpty(list);
      loop.traceDropped(Stage.TIMERS, timer);
    }
  }

  private void retireIfEmpty(TimerList list) {
    if (list.first == null && list.heapIndex >= 0) {
      heap.remove(list);
      if (list != lastUsed) {
        lists.remove(list.duration);
      }
    }
  }

  long nanosUntilNext() {
    TimerList list = heap.first();
    return list == null || loop.runtime().isClosed()
        ? Poller.FOREVER
        : Math.max(0, list.expiry - loop.now());
  }

  /** Runs the timers that were due when the phase began. */
  void runDue() {
    loop.enter(Stage.TIMERS);
    if (heap.first() == null) {
      return;
    }
    long now = loop.now();
    TimerList list;
    while ((list = heap.first()) != null && list.expiry - now <= 0 && !loop.runtime().isClosed()) {
      runList(list, now);
    }
  }

  private void runList(TimerList list, long now) {
    LoopTimeout timer;
    while ((timer = list.first) != null && timer.deadline - now <= 0) {
      list.unlink(timer);
      timer.fire();
      // After the last due timer, Node puts the list in its new place before it drains.
      if (list.first == null || list.first.deadline - now > 0) {
        break;
      }
      loop.drain();
      if (loop.runtime().isClosed()) {
        return;
      }
    }
    if (list.first == null) {
      retireIfEmpty(list);
    } else if (list.expiry - now <= 0) {
      list.expiry = list.first.deadline;
      list.sequence = sequence++;
      heap.reposition(list);
    }
    loop.drain();
  }

  List<String> describeReferenced() {
    List<String> all = new ArrayList<>();
    for (TimerList list : lists.values()) {
      for (LoopTimeout timer = list.first; timer != null; timer = timer.next) {
        if (timer.isReferenced()) {
          all.add(timer.toString());
        }
      }
    }
    return all;
  }
}
