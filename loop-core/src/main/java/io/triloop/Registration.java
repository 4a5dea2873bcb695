package io.triloop;

/** A listener or a piece of queued work that can be taken back. */
@FunctionalInterface
public interface Registration {
  /** Stands for a registration with nothing to take back. */
  Registration NONE = () -> {};

  /** Takes it back. Does nothing the second time, or once it has run. */
  void cancel();
}
