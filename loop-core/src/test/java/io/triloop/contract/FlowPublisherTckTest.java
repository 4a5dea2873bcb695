package io.triloop.contract;

import io.triloop.AsyncRuntime;
import java.util.concurrent.Flow;
import java.util.stream.LongStream;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;

/** The Reactive Streams TCK, on a stream as a publisher. */
public class FlowPublisherTckTest extends FlowPublisherVerification<Long> {
  private AsyncRuntime runtime;

  public FlowPublisherTckTest() {
    super(environment(), 500);
  }

  /** Patient with a signal that should come, and brief about one that should not. */
  static TestEnvironment environment() {
    return new TestEnvironment(10_000, 15, 5);
  }

  @BeforeClass
  public void createRuntime() {
    runtime = AsyncRuntime.create(Contract.RUNTIME);
  }

  @AfterClass
  public void closeRuntime() {
    runtime.close();
  }

  @Override
  public Flow.Publisher<Long> createFlowPublisher(long elements) {
    Iterable<Long> numbers = () -> LongStream.range(0, elements).iterator();
    return runtime.streams().toPublisher(runtime.streams().<Long>from(numbers));
  }

  /** A publisher that already has its one subscriber fails the next. */
  @Override
  public Flow.Publisher<Long> createFailedFlowPublisher() {
    Flow.Publisher<Long> taken = createFlowPublisher(1);
    runtime.streams().<Long>from(taken).readSync();
    return taken;
  }
}
