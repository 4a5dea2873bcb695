package io.triloop.bench.trace;

import io.triloop.bench.program.Program;
import io.triloop.bench.trace.Trace.Event;
import io.triloop.bench.trace.Trace.Kind;
import io.triloop.bench.trace.Trace.Task;
import io.triloop.spi.Stage;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The events of a run, in the one order in which its threads reported them. */
final class Recording {
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** Where the program called the API. */
  record Call(String method, int line) {}

  private final Program program;
  private final int limit;
  private final Runnable onFull;
  private final List<Task> tasks = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private long origin;
  private volatile boolean over;

  Recording(Program program, int limit, Runnable onFull) {
    this.program = program;
    this.limit = limit;
    this.onFull = onFull;
    // The first walk is slow enough to change the order of a program's timers.
    caller();
  }

  boolean isOver() {
    return over;
  }

  /** Returns the program's innermost call on this thread's stack, if it has one. */
  @Nullable Call caller() {
    return STACK.<@Nullable Call>walk(frames -> findCall(frames.iterator()));
  }

  private @Nullable Call findCall(Iterator<StackFrame> frames) {
    String method = "";
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      if (program.owns(frame.getDeclaringClass())) {
        return new Call(method, frame.getLineNumber());
      }
      if (frame.getClassName().startsWith("io.triloop.")) {
        method = frame.getMethodName();
      }
    }
    return null;
  }

  synchronized Task newTask(String call, int line, boolean derived) {
    Task task = new Task(tasks.size(), call, line, derived);
    tasks.add(task);
    return task;
  }

  void add(Kind kind, @Nullable Stage stage, @Nullable Task task) {
    add(kind, stage, task, null, null);
  }

  synchronized void add(
      Kind kind,
      @Nullable Stage stage,
      @Nullable Task task,
      @Nullable Long number,
      @Nullable String text) {
    if (over) {
      return;
    }
    Integer id = task == null ? null : task.id();
    if (events.isEmpty()) {
      origin = System.nanoTime();
    } else if (isReplaced(events.getLast(), kind, id)) {
      events.removeLast();
    } else if (events.size() == limit) {
      cut("The run was cut after " + limit + " events, the limit set by --max-events.");
      onFull.run();
      return;
    }
    events.add(new Event(kind, (System.nanoTime() - origin) / 1000, stage, id, number, text));
  }

  /** A callback on a settled promise never waits, and an empty loop is empty only once. */
  private static boolean isReplaced(Event last, Kind kind, @Nullable Integer task) {
    return (last.kind() == Kind.WAIT && kind == Kind.QUEUE && task != null)
        ? task.equals(last.task())
        : last.kind() == Kind.EMPTY && kind == Kind.EMPTY;
  }

  synchronized void notice(String text) {
    if (!over) {
      notices.add(text);
    }
  }

  /** Ends the recording before the program has ended, and says why. */
  synchronized void cut(String why) {
    notice(why);
    over = true;
  }

  synchronized Trace finish() {
    over = true;
    // The name alone, since pages get passed on and a path can hold a user's name.
    String name = String.valueOf(Path.of(program.fileName()).getFileName());
    return new Trace(
        name, program.source(), List.copyOf(notices), List.copyOf(tasks), List.copyOf(events));
  }
}
