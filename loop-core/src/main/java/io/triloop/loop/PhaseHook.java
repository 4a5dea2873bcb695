package io.triloop.loop;

import io.triloop.Referenced;
import io.triloop.Registration;

/** A callback that runs on every turn of the loop until it is cancelled. Safe from any thread. */
public interface PhaseHook extends Registration, Referenced {
  @Override
  PhaseHook ref();

  @Override
  PhaseHook unref();
}
