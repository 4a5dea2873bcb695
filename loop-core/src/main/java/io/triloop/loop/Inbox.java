package io.triloop.loop;

import io.triloop.spi.Liveness;
import io.triloop.spi.Stage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The way into a loop from other threads. Senders push onto a stack, which the loop takes whole and
 * turns over. A task costs one atomic step, because a whole stack holds one share of liveness.
 */
final class Inbox {
  private static final class Letter {
    final Runnable task;
    final boolean isCallback;

    /** Whether this letter, or one beneath it, has taken the stack's share. */
    boolean shared;

    @Nullable Letter next;

    Letter(Runnable task, boolean isCallback) {
      this.task = task;
      this.isCallback = isCallback;
    }
  }

  private final EventLoop loop;
  private final Liveness liveness;
  private final AtomicReference<@Nullable Letter> newest = new AtomicReference<>();

  // The loop's own: what is left of the stack that it took last, oldest first.
  private @Nullable Letter taken;
  private boolean takenHoldsShare;

  Inbox(EventLoop loop, Liveness liveness) {
    this.loop = loop;
    this.liveness = liveness;
  }

  /** Safe from any thread. A callback keeps the runtime alive, and the loop drains after it. */
  void add(Runnable task, boolean isCallback) {
    Letter letter = new Letter(task, isCallback);
    boolean retained = false;
    boolean sharedBeneath;
    Letter beneath;
    do {
      beneath = newest.get();
      sharedBeneath = beneath != null && beneath.shared;
      // Before the push, since the loop may run the task and give the share back at once.
      if (isCallback && !sharedBeneath && !retained) {
        liveness.retain();
        retained = true;
      }
      letter.next = beneath;
      letter.shared = isCallback || sharedBeneath;
    } while (!newest.compareAndSet(beneath, letter));
    if (retained && sharedBeneath) {
      liveness.release();
    }
  }

  boolean isEmpty() {
    return taken == null && newest.get() == null;
  }

  /** Runs up to {@code limit} tasks. Those that they add wait for the next call. */
  void run(int limit) {
    if (taken == null) {
      takeStack();
    }
    // In a local, so that the loop does not keep writing beside the fields that senders read.
    Letter letter = taken;
    if (letter == null) {
      return;
    }
    taken = null;
    for (int count = 0; letter != null && count < limit; count++) {
      Letter due = letter;
      letter = due.next;
      // A dead letter that has grown old would keep all later ones from a young collection.
      due.next = null;
      if (due.isCallback) {
        loop.run(Stage.POLL, due.task, due.task);
      } else {
        loop.invoke(due.task);
      }
    }
    taken = letter;
    if (letter == null && takenHoldsShare) {
      liveness.release();
    }
  }

  private void takeStack() {
    Letter letter = newest.get() == null ? null : newest.getAndSet(null);
    if (letter == null) {
      return;
    }
    takenHoldsShare = letter.shared;
    Letter oldest = null;
    while (letter != null) {
      Letter older = letter.next;
      letter.next = oldest;
      oldest = letter;
      letter = older;
    }
    taken = oldest;
  }
}
