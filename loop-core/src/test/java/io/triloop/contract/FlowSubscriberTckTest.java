package io.triloop.contract;

import io.triloop.AsyncRuntime;
import io.triloop.stream.ReadStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;

/** The Reactive Streams TCK, on the subscriber behind a publisher as a stream. */
public class FlowSubscriberTckTest extends FlowSubscriberBlackboxVerification<Integer> {
  private AsyncRuntime runtime;

  public FlowSubscriberTckTest() {
    super(FlowPublisherTckTest.environment());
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
  public Flow.Subscriber<Integer> createFlowSubscriber() {
    CompletableFuture<Flow.Subscriber<? super Integer>> subscribed = new CompletableFuture<>();
    Flow.Publisher<Integer> publisher = subscribed::complete;
    ReadStream<Integer> stream = runtime.streams().from(publisher);
    stream.forEach(item -> {}).whenSettled((unused, error) -> {});
    @SuppressWarnings("unchecked")
    var subscriber = (Flow.Subscriber<Integer>) subscribed.join();
    return subscriber;
  }

  @Override
  public Integer createElement(int element) {
    return element;
  }
}
