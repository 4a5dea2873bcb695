package io.triloop.spi;

/** A thread that belongs to one context for life, which is then found without a thread-local. */
public final class ContextThread extends Thread {
  final SerialContext context;

  public ContextThread(SerialContext context, Runnable body, String name) {
    super(body, name);
    this.context = context;
    setDaemon(true);
  }
}
