package io.triloop.loop;

import org.jspecify.annotations.Nullable;

/** The timers of one duration. They are due in the order they were set, so a list sorts them. */
final class TimerList {
  final long duration;

  /** When the loop next looks at this list. Cancelling a timer leaves it early, as in Node. */
  long expiry;

  /** Breaks ties between lists with one expiry. */
  long sequence;

  int heapIndex = -1;
  @Nullable LoopTimeout first;
  private @Nullable LoopTimeout last;

  TimerList(long duration) {
    this.duration = duration;
  }

  void append(LoopTimeout timer) {
    timer.list = this;
    timer.previous = last;
    if (last == null) {
      first = timer;
    } else {
      last.next = timer;
    }
    last = timer;
  }

  void unlink(LoopTimeout timer) {
    if (timer.previous == null) {
      first = timer.next;
    } else {
      timer.previous.next = timer.next;
    }
    if (timer.next == null) {
      last = timer.previous;
    } else {
      timer.next.previous = timer.previous;
    }
    timer.list = null;
    timer.previous = null;
    timer.next = null;
  }

  boolean comesBefore(TimerList other) {
    return expiry == other.expiry ? sequence < other.sequence : expiry - other.expiry < 0;
  }
}
