package io.triloop.zlib;

import static io.triloop.contract.Contract.assertRejects;
import static io.triloop.contract.Contract.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.stream.Transform;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** However a transform ends, its native memory is freed, and never under a running step. */
class CodecTransformerTest {
  private final AsyncRuntime runtime = AsyncRuntime.create("loop");
  private final CompletableFuture<Boolean> entered = new CompletableFuture<>();
  private final CompletableFuture<Boolean> succeeds = new CompletableFuture<>();
  private final CompletableFuture<Boolean> freed = new CompletableFuture<>();
  private final Transform<Bytes, Bytes> transform =
      runtime.streams().transform(new CodecTransformer((AbstractRuntime) runtime, Gated::new));

  private final class Gated extends Codec {
    @Override
    void convert(ByteBuffer in, ByteBuffer out, boolean endOfInput) {
      entered.complete(true);
      if (!succeeds.join()) {
        throw Decompressor.corrupt("on purpose");
      }
    }

    @Override
    long likelyOutput(int inputBytes) {
      return 0;
    }

    @Override
    void free() {
      freed.complete(true);
    }
  }

  @AfterEach
  void close() {
    runtime.close();
  }

  @Test
  void atTheEnd() {
    succeeds.complete(true);
    transform.end().await();
    eventually("it is freed", freed::isDone);
  }

  @Test
  void onAnError() {
    succeeds.complete(false);
    assertRejects(transform.end(), "Z_DATA_ERROR");
    eventually("it is freed", freed::isDone);
  }

  @Test
  void afterTheStepThatADestroyInterrupts() {
    Promise<Void> ending = transform.end();
    entered.join();
    transform.close();
    assertRejects(ending, "ERR_STREAM_DESTROYED");
    assertThat(freed).isNotDone();
    succeeds.complete(true);
    eventually("it is freed", freed::isDone);
  }
}
