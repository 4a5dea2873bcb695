package io.triloop.spi;

import org.jspecify.annotations.Nullable;

/**
 * A FIFO queue for one thread at a time, made of small chunks that are never reused. A ring buffer
 * would grow old, and G1 fences every store of a young object into an old one; it would also stay
 * as large as its largest burst.
 */
public final class TaskQueue<T> {
  private static final int CHUNK = 31;
  private static final @Nullable Object[] NO_CHUNK = new Object[0];

  // The slot after a chunk's last links to the next chunk.
  private @Nullable Object[] head = NO_CHUNK;
  private @Nullable Object[] tail = NO_CHUNK;
  private int headIndex;
  private int tailIndex = CHUNK;
  private int size;

  public void add(T item) {
    if (tailIndex == CHUNK) {
      @Nullable Object[] chunk = new Object[CHUNK + 1];
      if (size == 0) {
        head = chunk;
        headIndex = 0;
      } else {
        tail[CHUNK] = chunk;
      }
      tail = chunk;
      tailIndex = 0;
    }
    tail[tailIndex++] = item;
    size++;
  }

  /** Removes the oldest item, or returns null if there is none. */
  @SuppressWarnings({"unchecked", "NullAway"}) // While items are left, a full chunk has its link.
  public @Nullable T poll() {
    if (size == 0) {
      return null;
    }
    if (headIndex == CHUNK) {
      @Nullable Object[] spent = head;
      head = (Object[]) spent[CHUNK];
      spent[CHUNK] = null;
      headIndex = 0;
    }
    T item = (T) head[headIndex];
    head[headIndex++] = null;
    size--;
    return item;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }
}
