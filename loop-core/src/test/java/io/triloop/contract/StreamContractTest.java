package io.triloop.contract;

import static io.triloop.contract.IoFixtures.letItRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import io.triloop.stream.ReadStream;
import io.triloop.stream.Streams;
import io.triloop.stream.Transform;
import io.triloop.stream.Transformer;
import io.triloop.stream.WriteStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamContractTest extends Contract {
  private final AsyncException boom = new AsyncException("BOOM", "on purpose");
  private final AtomicInteger produced = new AtomicInteger();
  private final Map<String, Object> released = new ConcurrentHashMap<>();
  private Streams streams;

  @BeforeEach
  void findStreams() {
    streams = runtime.streams();
  }

  private Consumer<Throwable> release(String stage) {
    return reason -> assertThat(released.put(stage, reason == null ? "ended" : reason)).isNull();
  }

  private ReadStream<Integer> endless() {
    return streams.generate(() -> Promise.resolve(produced.incrementAndGet()), release("source"));
  }

  private <T> Promise<T> never() {
    return runtime.<T>deferred().promise();
  }

  private <T> WriteStream<T> stuck() {
    return streams.writable(item -> never(), Promise::done, release("sink"));
  }

  private int failAtThird(boolean wanted, int item) {
    if (wanted && item == 3) {
      throw boom;
    }
    return item;
  }

  @Test
  void aPipelineKeepsOrderFlushesAndEndsItsSink() {
    List<String> seen = new CopyOnWriteArrayList<>();
    Transformer<Integer, Integer> oddTwiceThenZero =
        new Transformer<>() {
          @Override
          public Promise<?> transform(Integer item, Output<Integer> output) {
            if (item % 2 == 0) {
              return Promise.done();
            }
            output.push(item);
            return runtime.timers().sleep(ms(1)).thenRun(() -> output.push(item));
          }

          @Override
          public Promise<?> flush(Output<Integer> output) {
            output.push(0);
            return Promise.done();
          }
        };
    streams
        .pipeline(
            streams.from(List.of(1, 2, 3)),
            streams.transform(oddTwiceThenZero),
            streams.<Integer, String>map(item -> "#" + item),
            streams.<String>writable(
                item -> Promise.resolve(seen.add(item)),
                () -> Promise.resolve(seen.add("end")),
                release("sink")))
        .await();
    assertThat(seen).containsExactly("#1", "#1", "#3", "#3", "#0", "end");
    assertThat(released).containsEntry("sink", "ended");
  }

  @Test
  void nothingIsFetchedUntilSomebodyReads() {
    ReadStream<Integer> idle = endless().through(streams.passThrough());
    letItRun(runtime);
    assertThat(produced).hasValue(0);
    assertThat(idle.readSync()).isEqualTo(1);
  }

  @Test
  void aStuckSinkStopsItsSource() {
    AbortController stop = new AbortController();
    Promise<Void> pipe = endless().pipe(stuck(), stop.signal());
    letItRun(runtime);
    assertThat(produced).hasValue(1);
    stop.abort();
    assertRejects(pipe, "ABORT_ERR");
  }

  @Test
  void aTransformHoldsOnlyAFewItemsForAStuckSink() {
    Promise<Void> pipe = streams.pipeline(endless(), streams.<Integer>passThrough(), stuck());
    letItRun(runtime);
    assertThat(produced).hasValueBetween(1, 18);
    runtime.close();
    assertRejects(pipe, "ERR_RUNTIME_CLOSED");
    eventually("both ends are released", () -> released.size() == 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"source", "stage", "sink"})
  void anErrorAnywhereReleasesEveryStageOnce(String culprit) {
    Transformer<Integer, Integer> stage =
        new Transformer<>() {
          @Override
          public Promise<?> transform(Integer item, Output<Integer> output) {
            output.push(failAtThird(culprit.equals("stage"), item));
            return Promise.done();
          }

          @Override
          public void release() {
            StreamContractTest.this.release("stage").accept(boom);
          }
        };
    assertRejects(
        streams.pipeline(
            streams.<Integer>generate(
                () ->
                    Promise.resolve(
                        failAtThird(culprit.equals("source"), produced.incrementAndGet())),
                release("source")),
            streams.transform(stage),
            streams.<Integer>writable(
                item -> Promise.resolve(failAtThird(culprit.equals("sink"), item)),
                Promise::done,
                release("sink"))),
        "BOOM");
    eventually("all are released", () -> released.size() == 3);
    assertThat(released.values()).containsOnly(boom);
  }

  @Test
  void aSignalThatHasAbortedReleasesEveryStageUnread() {
    AbortController stop = new AbortController();
    stop.abort(boom);
    assertRejects(
        streams.pipeline(endless(), streams.<Integer>passThrough(), stuck(), stop.signal()),
        "BOOM");
    eventually("both ends are released", () -> released.size() == 2);
    assertThat(produced).hasValue(0);
  }

  @Test
  void aTimeOutStopsAPipeThatNeverWaits() {
    AbortSignal soon = runtime.timers().abortAfter(ms(5));
    assertRejects(endless().pipe(streams.writable(item -> Promise.done()), soon), "ETIMEDOUT");
  }

  @Test
  void aSinkThatDiesReleasesAnIdleSource() {
    WriteStream<Integer> sink = stuck();
    Promise<Void> pipe =
        streams.pipeline(streams.<Integer>generate(this::never, release("source")), sink);
    sink.destroy(boom);
    assertRejects(pipe, "BOOM");
    eventually("the source is released", () -> released.get("source") == boom);
  }

  @Test
  void readsAreOneAtATimeAndADestroyRejectsThem() {
    ReadStream<Integer> source = streams.generate(this::never);
    Promise<Integer> first = source.read();
    assertRejects(source.read(), "ERR_READ_PENDING");
    source.close();
    assertRejects(first, "ERR_STREAM_DESTROYED");
    assertRejects(source.read(), "ERR_STREAM_DESTROYED");
  }

  @Test
  void theEndCanBeReadAgain() {
    ReadStream<Bytes> source = streams.from(Bytes.of("abc"));
    assertThat(source.length().await()).hasValue(3);
    assertThat(source.readSync()).isEqualTo(Bytes.of("abc"));
    assertThat(source.readSync()).isNull();
    source.close();
    assertThat(source.readSync()).isNull();
  }

  @Test
  void writesQueueInOrderAndNoneFollowsTheEnd() {
    List<Integer> seen = new CopyOnWriteArrayList<>();
    Deferred<Void> gate = runtime.deferred();
    WriteStream<Integer> sink = streams.writable(item -> gate.promise().then(x -> seen.add(item)));
    List<Promise<Void>> all = List.of(sink.write(1), sink.write(2), sink.write(3), sink.end());
    assertRejects(sink.write(4), "ERR_STREAM_WRITE_AFTER_END");
    assertThat(all).noneMatch(Promise::isSettled);
    gate.resolve(null);
    Promise.all(all).await();
    assertThat(seen).containsExactly(1, 2, 3);
  }

  @Test
  void collectingStopsAtItsLimit() {
    Bytes data = IoFixtures.noise(5000);
    assertThat(streams.collect(IoFixtures.inChunks(runtime, data, 7), 5000).await())
        .isEqualTo(data);
    assertThat(
            assertRejects(
                streams.collect(IoFixtures.inChunks(runtime, data, 7), 4999),
                "ERR_BUFFER_TOO_LARGE"))
        .hasMessageContaining("4999");
    assertRejects(endless().toList(10), "ERR_BUFFER_TOO_LARGE");
    eventually("the source is released", () -> released.containsKey("source"));
  }

  @Test
  void severalSourcesCanFeedOneSink() {
    Transform<Integer, Integer> joined = streams.passThrough();
    streams.from(List.of(1, 2)).pipeWithoutEnd(joined, AbortSignal.NEVER).await();
    streams.from(List.of(3)).pipeSync(joined);
    assertThat(joined.toList(3).await()).containsExactly(1, 2, 3);
  }

  @Test
  void aBlockingPipeReleasesBothEndsOnAnError() {
    WriteStream<Integer> sink = streams.writable(item -> Promise.reject(boom));
    assertThatThrownBy(() -> endless().pipeSync(sink)).isSameAs(boom);
    eventually("the source is released", () -> released.get("source") == boom);
  }

  @Test
  void aLongPipeRunsInConstantStack() {
    ReadStream<Integer> numbers =
        streams.generate(() -> Promise.resolve(produced.incrementAndGet() > 50_000 ? null : 1));
    assertThat(numbers.through(streams.passThrough()).toList(50_000).await()).hasSize(50_000);
  }

  @Test
  void aSocketCanBePipedIntoItself() {
    Server server = runtime.net().listen(0, socket -> socket.pipe(socket)).await();
    Socket client = runtime.net().connect("127.0.0.1", server.port()).await();
    Bytes data = IoFixtures.noise(1 << 20);
    Promise<Void> sent = IoFixtures.inChunks(runtime, data, 10_000).pipe(client);
    assertThat(IoFixtures.all(runtime, client).await()).isEqualTo(data);
    sent.await();
  }

  @Test
  void aPipeWithNothingToWaitForDoesNotKeepTheRuntimeAlive() {
    runtime.run(
        () -> streams.<Integer>passThrough().pipe(stuck()).whenSettled((unused, error) -> {}));
    assertThat(runtime.activeResources().await()).isEmpty();
  }
}
