package io.triloop.loop;

import io.triloop.AsyncRuntime;
import io.triloop.RuntimeOptions;
import io.triloop.spi.RuntimeProvider;

/** Makes the {@code "loop"} runtime. */
public final class LoopProvider implements RuntimeProvider {
  @Override
  public String name() {
    return "loop";
  }

  @Override
  public AsyncRuntime create(RuntimeOptions options) {
    return new LoopRuntime(options);
  }
}
