package io.triloop.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Timer lists by expiry. Each knows its place, so removal needs no search as PriorityQueue's. */
final class TimerHeap {
  private final List<TimerList> heap = new ArrayList<>();

  @Nullable TimerList first() {
    return heap.isEmpty() ? null : heap.get(0);
  }

  void add(TimerList list) {
    list.heapIndex = heap.size();
    heap.add(list);
    reposition(list);
  }

  void remove(TimerList list) {
    TimerList last = heap.removeLast();
    if (last != list) {
      place(last, list.heapIndex);
      reposition(last);
    }
    list.heapIndex = -1;
  }

  /** Moves a list whose expiry has changed. */
  void reposition(TimerList list) {
    int at = list.heapIndex;
    while (at > 0 && list.comesBefore(heap.get((at - 1) / 2))) {
      place(heap.get((at - 1) / 2), at);
      at = (at - 1) / 2;
    }
    for (int child = 2 * at + 1; child < heap.size(); child = 2 * at + 1) {
      if (child + 1 < heap.size() && heap.get(child + 1).comesBefore(heap.get(child))) {
        child++;
      }
      if (!heap.get(child).comesBefore(list)) {
        break;
      }
      place(heap.get(child), at);
      at = child;
    }
    if (at != list.heapIndex) {
      place(list, at);
    }
  }

  private void place(TimerList list, int index) {
    heap.set(index, list);
    list.heapIndex = index;
  }
}
