package io.triloop.reactor;

import io.triloop.AsyncRuntime;
import io.triloop.RuntimeOptions;
import io.triloop.spi.RuntimeProvider;
import io.triloop.spi.Slf4jNotice;

/** Makes the {@code "reactor"} runtime. */
public final class ReactorProvider implements RuntimeProvider {
  @Override
  public String name() {
    return "reactor";
  }

  @Override
  public AsyncRuntime create(RuntimeOptions options) {
    Slf4jNotice.suppress();
    return new ReactorRuntime(options);
  }
}
