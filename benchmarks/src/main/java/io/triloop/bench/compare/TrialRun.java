package io.triloop.bench.compare;

import io.triloop.bench.load.Failure;
import io.triloop.bench.load.LoadGenerator;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.process.ChildProcess;
import io.triloop.bench.process.Cpus;
import io.triloop.bench.process.Sample;
import io.triloop.reports.result.Flags;
import io.triloop.reports.result.Metric;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A trial under way: a fresh server, the means to load it, and the figures so far. */
public final class TrialRun {
  /** What is settled about a trial before its server starts. */
  record Terms(
      Contender contender,
      Fixture fixture,
      Profile profile,
      double commonRate,
      boolean mayLowerRate,
      boolean profiled,
      long seed,
      Consumer<String> activity) {}

  /** The server cannot sustain the common rate, so the round must start again at a lower one. */
  static final class RateTooHigh extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final double peak;

    RateTooHigh(double peak) {
      this.peak = peak;
    }
  }

  private static final double SUSTAINABLE_SHARE_OF_PEAK = 0.8;
  private static final int REPEATS_FOR_PAUSES = 2;
  private static final int RECOVERY_PROBES = 5;

  private final Terms terms;
  private final ChildProcess server;
  private final Trial.Builder result;
  private final Cleanup cleanup;
  private @Nullable LoadGenerator generator;
  private @Nullable Measurement peak;
  private @Nullable Measurement common;
  private @Nullable CapacitySearch search;
  private @Nullable Disturbance disturbance;
  private Instant warmAt = Instant.now();

  TrialRun(Terms terms, ChildProcess server, Trial.Builder result, Cleanup cleanup) {
    this.terms = terms;
    this.server = server;
    this.result = result;
    this.cleanup = cleanup;
  }

  public Contender contender() {
    return terms.contender();
  }

  public Fixture fixture() {
    return terms.fixture();
  }

  public Variant variant() {
    return terms.fixture().variant();
  }

  public Profile profile() {
    return terms.profile();
  }

  public ChildProcess server() {
    return server;
  }

  /** The backend that {@link Fixture#startBackend} started. Its totals span all trials. */
  public ChildProcess backend() {
    return present(fixture().backend(), "startBackend");
  }

  /** Takes the trial's metrics, series and checks. */
  public Trial.Builder result() {
    return result;
  }

  public double commonRate() {
    return terms.commonRate();
  }

  /** What {@link #runAtCommonRate} measured. */
  public Measurement common() {
    return present(common, "runAtCommonRate");
  }

  /**
   * Opens further connections to the server, which last until the trial ends or they are closed.
   */
  public LoadGenerator connect(Traffic traffic) throws IOException {
    Cpus.Split cpus = fixture().cpus();
    boolean ownCpus = cpus.disjoint() && !fixture().sharesGeneratorCpus();
    var options = new LoadGenerator.Options(cpus.generatorThreads(), ownCpus, terms.seed());
    return closeLater(LoadGenerator.connect(server.address(), traffic, options));
  }

  /** Takes over a resource, such as a socket, until the trial ends. */
  public <T extends Closeable> T closeLater(T resource) throws IOException {
    return cleanup.add(resource);
  }

  /** Sends the variant's traffic on a schedule. Nothing is recorded. */
  public Measurement run(Schedule schedule) throws IOException {
    return run(schedule, Duration.ofSeconds(1));
  }

  /** Likewise, with the given step in its time series. */
  public Measurement run(Schedule schedule, Duration interval) throws IOException {
    if (generator == null) {
      generator = connect(fixture().traffic());
    }
    LoadGenerator load = generator;
    ChildProcess backend = fixture().backend();
    Sample backendBefore = backend == null ? null : backend.sample();
    long stolenBefore = stolenNanos();
    Sample before = server.sample();
    LoadResult outcome = load.run(schedule, interval);
    Sample growth = server.sample().since(before);
    Sample backendGrowth =
        backend == null || backendBefore == null ? null : backend.sample().since(backendBefore);
    return new Measurement(fixture(), outcome, growth, backendGrowth, stolenNanos() - stolenBefore);
  }

  private long stolenNanos() {
    return Disturbance.stolenNanos(fixture().cpus().server());
  }

  /** Warms the server until it is steady, and returns its closed-loop peak in requests a second. */
  public double warmUp() throws IOException {
    terms.activity().accept("warming up");
    peak = new WarmUp(this).run();
    warmAt = Instant.now();
    if (fixture().cpus().disjoint()) {
      disturbance = new Disturbance(fixture().cpus().server(), server.sample());
    }
    result.step(peak.toStep(Step.Kind.PEAK));
    return peak.speed();
  }

  /**
   * After {@link #warmUp}, searches for the highest rate that meets the variant's target, records
   * it with the steps on the way, and returns it.
   */
  public double findCapacity() throws IOException {
    Duration target = variant().target();
    if (target == null || terms.profiled()) {
      return 0;
    }
    CapacitySearch started = new CapacitySearch(present(peak, "warmUp").speed());
    search = started;
    Duration length = profile().stretched(profile().stepTime(), target);
    int repeats = profile().verdicts() ? REPEATS_FOR_PAUSES : 0;
    for (int step = 0; step < profile().searchSteps(); step++) {
      terms.activity().accept("finding capacity");
      double rate = started.nextRate();
      Measurement tried = run(Schedule.open(rate, length));
      boolean ourPause = tried.generatorStalled() && !tried.load().generator().saturated();
      if (!tried.meetsTarget() && (ourPause || tried.machinePaused()) && repeats-- > 0) {
        step--; // The pause was not the server's.
      } else {
        result.step(tried.toStep(Step.Kind.CURVE));
        started.record(rate, tried.meetsTarget(), limitedBy(tried, target));
      }
      awaitRecovery(tried);
    }
    result.capacity(started.capacity(), started.limitedBy());
    return started.capacity();
  }

  /**
   * After {@link #warmUp}, records CPU, allocation and latency at the rate that all contenders get,
   * then memory, and checks the responses.
   */
  public Measurement runAtCommonRate() throws IOException {
    double fastest =
        Math.max(present(peak, "warmUp").speed(), search == null ? 0 : search.capacity());
    if (terms.mayLowerRate() && commonRate() > fastest * SUSTAINABLE_SHARE_OF_PEAK) {
      throw new RateTooHigh(fastest);
    }
    terms.activity().accept("at the common rate");
    Measurement measured = holdCommonRate();
    common = measured;
    result.step(measured.toStep(Step.Kind.COMMON)).memory(server.memory());
    if (search != null) {
      search.record(commonRate(), measured.meetsTarget(), measured.limitedBy());
      result.capacity(search.capacity(), search.limitedBy());
    }
    result
        .metric(
            new Metric(
                "GC time at the common rate",
                measured.server().gcMillis(),
                "ms",
                Metric.Better.NEITHER,
                false))
        .metric(
            new Metric(
                "Compile time at the common rate",
                measured.server().jitMillis(),
                "ms",
                Metric.Better.NEITHER,
                false));
    LoadResult load = measured.load();
    if (load.latencyByClass().size() > 1) {
      load.latencyByClass()
          .forEach(
              (name, latency) -> {
                if (latency.getTotalCount() > 0) {
                  double p99 = LoadResult.millis(latency, 99);
                  result.metric(
                      new Metric("p99 of " + name, p99, "ms", Metric.Better.LOWER, false));
                }
              });
    }
    checkResponses(load);
    return measured;
  }

  /** A try is repeated for a known cause and never for its figures, and the last one stands. */
  private Measurement holdCommonRate() throws IOException {
    Schedule schedule = Schedule.open(commonRate(), profile().commonTime(variant().target()));
    Measurement last = run(schedule);
    requireAnswers(last);
    if (!profile().verdicts() || last.load().failed(Failure.TIMED_OUT) > 0) {
      return last;
    }
    if (last.recompiled() || last.generatorStalled()) {
      last = run(schedule);
    }
    for (int i = 0; i < REPEATS_FOR_PAUSES && last.machinePaused(); i++) {
      last = run(schedule);
    }
    if (last.recompiled()) {
      result.flag(Flags.NEVER_SETTLED);
    }
    if (last.machinePaused()) {
      result.flag(Flags.DISTURBED);
    }
    return last;
  }

  /** Records whether responses had the right status and body. Slow or lost ones are latency. */
  public void checkResponses(LoadResult load) {
    long wrong = load.failed(Failure.WRONG);
    String detail = wrong + " wrong of " + load.scheduled();
    // A pause of the machine can make a server with deadlines answer a few with an error.
    result.check(
        "Responses are right",
        wrong * 1000 <= load.scheduled(),
        wrong == 0 ? detail : detail + "; first failure: " + load.firstFailure());
    if (wrong > 0) {
      result.flag(Flags.WRONG_RESPONSES);
    }
  }

  /** Flags the trial if its server did not have its CPUs to itself after warm-up. */
  void flagDisturbance() throws IOException {
    if (disturbance != null && disturbance.happenedUntil(server.sample())) {
      result.flag(Flags.DISTURBED);
    }
  }

  Instant warmAt() {
    return warmAt;
  }

  private @Nullable String limitedBy(Measurement tried, Duration target) {
    // With every connection in use and each answered promptly, more connections would do more.
    Traffic traffic = fixture().traffic();
    double meanWait =
        (double) traffic.connections() * traffic.pipeline() / tried.load().throughput();
    boolean tooFewConnections =
        !tried.load().keptUp()
            && meanWait < 0.8 * target.toNanos() / 1e9
            && tried.server().busyCpus() < 0.6;
    String limit = tried.limitedBy();
    return limit == null && tooFewConnections ? Flags.GENERATOR_LIMITED : limit;
  }

  /** Requests that the client gave up on may still be queued in the server. */
  private void awaitRecovery(Measurement last) throws IOException {
    for (int i = 0; i < RECOVERY_PROBES && last.load().failed() > 0; i++) {
      last = run(Schedule.closed(1, Duration.ofMillis(20)));
    }
    requireAnswers(last);
  }

  /** A server can hang while its control thread still answers us. */
  private static void requireAnswers(Measurement measured) throws IOException {
    LoadResult load = measured.load();
    if (load.failed() > 0 && load.completed() + load.failed(Failure.WRONG) == 0) {
      throw new IOException("the server stopped answering: " + load.firstFailure());
    }
  }

  private static <T> T present(@Nullable T value, String prerequisite) {
    if (value == null) {
      throw new IllegalStateException("call " + prerequisite + " first");
    }
    return value;
  }
}
