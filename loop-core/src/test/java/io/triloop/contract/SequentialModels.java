package io.triloop.contract;

/** What the operations of {@link Races} return when they run one at a time. */
public final class SequentialModels {
  private SequentialModels() {}

  public static class Counter {
    private int count;

    public int increment() {
      return count++;
    }

    public int incrementAfterAwaitingOtherWork() {
      return increment();
    }

    public int incrementAfterAwaitingThisContext() {
      return increment();
    }
  }

  public static class FirstWins {
    private String outcome;

    private String offer(String candidate) {
      if (outcome == null) {
        outcome = candidate;
      }
      return outcome;
    }

    public String resolve(int value) {
      return offer(String.valueOf(value));
    }

    public String reject() {
      return offer("EIO");
    }

    public String complete() {
      return offer("resource");
    }

    public String abort() {
      return offer("ABORT_ERR");
    }

    public void listen() {}
  }

  public static class Closable {
    private boolean closed;

    public String write() {
      return closed ? "ERR_STREAM_DESTROYED" : "null";
    }

    public void close() {
      closed = true;
    }

    public void startRead() {}

    public void connectAndRead() {}

    public void listen() {}

    public void offload() {}
  }
}
