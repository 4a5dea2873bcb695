package io.triloop;

/** Work that keeps {@link AsyncRuntime#run} from returning, unless it is told not to. */
public interface Referenced {
  /** Makes this keep the runtime alive, as it does at first. */
  Referenced ref();

  /** Lets the runtime finish while this is pending. It goes on working until then. */
  Referenced unref();
}
