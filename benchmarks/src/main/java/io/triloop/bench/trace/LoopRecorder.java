package io.triloop.bench.trace;

import io.triloop.bench.trace.Trace.Kind;
import io.triloop.bench.trace.Trace.Task;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Stage;
import io.triloop.spi.Tracer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one runtime reports into events, and finds the program's line behind each task. A task
 * that the runtime makes with none of the program on the stack takes the line of the running one.
 */
final class LoopRecorder implements Tracer {
  private final Recording recording;
  private final AbstractRuntime runtime;

  /** Tasks that keep their first line however often they are queued, such as intervals. */
  private final IdentityHashMap<Object, Task> lasting = new IdentityHashMap<>();

  private final Map<Stage, Map<Object, Deque<Task>>> queues = new EnumMap<>(Stage.class);

  /** What each thread is running, innermost first. Empty stands for a task that is not shown. */
  private final Map<Thread, Deque<Optional<Task>>> running = new HashMap<>();

  private boolean hasWork;
  private volatile boolean replaced;

  LoopRecorder(Recording recording, AbstractRuntime runtime) {
    this.recording = recording;
    this.runtime = runtime;
  }

  AbstractRuntime runtime() {
    return runtime;
  }

  /** Stops recording, because a newer runtime has taken the page over. */
  void replace() {
    replaced = true;
  }

  private boolean isOff() {
    return replaced || recording.isOver();
  }

  /** The runtime's own work of closing is not the program's. */
  private boolean isSilent() {
    return isOff() || runtime.isClosed();
  }

  @Override
  public synchronized void entered(Stage phase) {
    if (hasWork && !isSilent()) {
      recording.add(Kind.PHASE, phase, null);
    }
  }

  @Override
  public synchronized void sleeping() {
    if (hasWork && !isSilent()) {
      recording.add(runtime.liveness().isAlive() ? Kind.SLEEP : Kind.EMPTY, null, null);
    }
  }

  @Override
  public synchronized void waiting(Object task) {
    if (!isSilent()) {
      recording.add(Kind.WAIT, null, lasting(task));
    }
  }

  @Override
  public synchronized void watching(Object task) {
    if (!isSilent()) {
      lasting(task);
    }
  }

  @Override
  public synchronized void queued(Stage stage, Object task) {
    if (!isSilent()) {
      boolean lasts = stage == Stage.IDLE || stage == Stage.PREPARE || lasting.containsKey(task);
      enqueue(stage, task, lasts ? lasting(task) : describe(), null);
    }
  }

  @Override
  public synchronized void timerSet(Object task, long nanos) {
    if (!isSilent()) {
      enqueue(Stage.TIMERS, task, lasting(task), nanos / 1000);
    }
  }

  private void enqueue(Stage stage, Object key, Task task, @Nullable Long micros) {
    hasWork = true;
    queue(stage).computeIfAbsent(key, first -> new ArrayDeque<>()).add(task);
    recording.add(Kind.QUEUE, stage, task, micros, null);
  }

  @Override
  public synchronized void dropped(Stage stage, Object task) {
    Task dropped = dequeue(stage, task);
    if (dropped != null && !isSilent()) {
      recording.add(Kind.DROP, stage, dropped);
    }
  }

  @Override
  public synchronized void started(Stage stage, Object task) {
    Task started = isOff() ? null : identify(stage, task);
    stack().push(Optional.ofNullable(started));
    if (started != null) {
      hasWork = true;
      String thread = stage == Stage.POOL ? Thread.currentThread().getName() : null;
      recording.add(Kind.START, stage, started, null, thread);
    }
  }

  private @Nullable Task identify(Stage stage, Object task) {
    if (stage == Stage.MAIN || stage == Stage.BEFORE_EXIT || stage == Stage.EXIT) {
      return recording.newTask(stage.toString(), 0, false);
    }
    Task queued = dequeue(stage, task);
    return queued != null || isSilent() ? queued : lasting.get(task);
  }

  @Override
  public synchronized void ended() {
    Optional<Task> ended = stack().pop();
    if (ended.isPresent() && !isOff()) {
      recording.add(Kind.END, null, ended.get());
    }
  }

  private Map<Object, Deque<Task>> queue(Stage stage) {
    return queues.computeIfAbsent(stage, first -> new IdentityHashMap<>());
  }

  private @Nullable Task dequeue(Stage stage, Object key) {
    Deque<Task> tasks = queue(stage).get(key);
    return tasks == null ? null : tasks.poll();
  }

  private Deque<Optional<Task>> stack() {
    return running.computeIfAbsent(Thread.currentThread(), first -> new ArrayDeque<>());
  }

  private Task lasting(Object task) {
    return lasting.computeIfAbsent(task, first -> describe());
  }

  private Task describe() {
    Recording.Call call = recording.caller();
    if (call != null) {
      return recording.newTask(call.method(), call.line(), false);
    }
    Optional<Task> cause = stack().stream().flatMap(Optional::stream).findFirst();
    return recording.newTask(
        cause.map(Task::call).orElse("runtime"), cause.map(Task::line).orElse(0), true);
  }
}
