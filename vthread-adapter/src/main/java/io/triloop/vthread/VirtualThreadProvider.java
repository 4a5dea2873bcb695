package io.triloop.vthread;

import io.triloop.AsyncRuntime;
import io.triloop.RuntimeOptions;
import io.triloop.spi.RuntimeProvider;

/** Makes the {@code "vthread"} runtime. */
public final class VirtualThreadProvider implements RuntimeProvider {
  @Override
  public String name() {
    return "vthread";
  }

  @Override
  public AsyncRuntime create(RuntimeOptions options) {
    return new VirtualThreadRuntime(options);
  }
}
