package io.triloop.bench.workload;

import static java.util.stream.Collectors.joining;

import io.triloop.bench.input.Units;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One thing that the server does for a request. {@code toString} is how the report words it. */
sealed interface Step {
  /** Ways to spend time. */
  enum Activity {
    WAIT,
    CPU,
    COMPUTE,
    BACKEND,
    BLOCKING
  }

  record Timed(Activity activity, Duration time) implements Step {
    @Override
    public String toString() {
      return Yaml.word(activity) + " " + Units.formatDuration(time);
    }
  }

  record FileRead(long bytes) implements Step {
    @Override
    public String toString() {
      return "file " + Units.formatSize(bytes);
    }
  }

  record Group(boolean parallel, List<Step> steps) implements Step {
    @Override
    public String toString() {
      return steps.stream()
          .map(step -> step instanceof Group ? "(" + step + ")" : step.toString())
          .collect(joining(parallel ? " beside " : ", then "));
    }
  }

  /** The steps in this one that are not groups. */
  default Stream<Step> leaves() {
    return this instanceof Group group
        ? group.steps().stream().flatMap(Step::leaves)
        : Stream.of(this);
  }

  /** The nanoseconds of each leaf that has one of the activities. */
  default LongStream nanosOf(Activity... activities) {
    return leaves()
        .filter(step -> step instanceof Timed timed && List.of(activities).contains(timed.activity))
        .mapToLong(step -> ((Timed) step).time.toNanos());
  }

  /** How long the given activities take along the longest path, on a server with room to spare. */
  default long pathNanos(Activity... activities) {
    if (this instanceof Group group) {
      LongStream parts = group.steps().stream().mapToLong(step -> step.pathNanos(activities));
      return group.parallel() ? parts.max().orElse(0) : parts.sum();
    }
    return nanosOf(activities).sum();
  }
}
