package io.triloop.bench.trace;

import io.triloop.spi.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recorded run, as the page's script reads it.
 *
 * @param notices what a reader must know, such as that the run was cut
 */
public record Trace(
    String name, String source, List<String> notices, List<Task> tasks, List<Event> events) {

  /**
   * A callback or a pool job.
   *
   * @param id its place in {@link Trace#tasks}
   * @param call the method of the API that the program called
   * @param line the program's line with that call, or 0
   * @param derived whether the runtime made it later, on behalf of that call
   */
  public record Task(int id, String call, int line, boolean derived) {}

  /** What an event says. */
  public enum Kind {
    /** A runtime began, with a pool of {@code number}. */
    RUNTIME,
    PHASE,
    SLEEP,
    /** Nothing referenced is left. */
    EMPTY,
    WAIT,
    /** A task joined a queue. A timer is due in {@code number} microseconds. */
    QUEUE,
    DROP,
    /** A task began, on the thread named by {@code text} if it is the pool's. */
    START,
    END,
    /** The program printed {@code text} from line {@code number}. */
    OUT,
    ERR
  }

  /** One step of the run, {@code micros} after the first. */
  public record Event(
      Kind kind,
      long micros,
      @Nullable Stage stage,
      @Nullable Integer task,
      @Nullable Long number,
      @Nullable String text) {}
}
