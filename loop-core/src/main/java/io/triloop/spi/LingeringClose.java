package io.triloop.spi;

import io.triloop.Bytes;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Closes a transport without losing what was sent last. Closing with input unread resets the
 * connection, and the peer may then never see our final bytes; so this half-closes, and discards
 * input until the peer ends too or has had its time.
 */
public final class LingeringClose extends Deadline implements Transport.Listener {
  private static final Duration LIMIT = Duration.ofSeconds(2);

  private final Transport transport;
  private final Transport.Listener owner;
  private boolean outputShut;
  private boolean inputEnded;

  private LingeringClose(Transport transport, Transport.Listener owner) {
    this.transport = transport;
    this.owner = owner;
  }

  /** The state of the reading side when the close begins. */
  public enum Input {
    IDLE,
    READ_OUTSTANDING,
    ENDED
  }

  /** Takes over a transport that has no write outstanding. Its owner hears only of the close. */
  public static void begin(
      Transport transport, Transport.Listener owner, Input input, boolean outputShut) {
    LingeringClose closing = new LingeringClose(transport, owner);
    transport.listen(closing);
    closing.set(LIMIT);
    closing.inputEnded = input == Input.ENDED;
    if (input == Input.IDLE) {
      transport.requestRead();
    }
    if (outputShut || transport.shutdownOutput()) {
      closing.onDrain();
    }
  }

  @Override
  public void onData(Bytes data) {
    transport.requestRead();
  }

  @Override
  public void onEnd() {
    inputEnded = true;
    closeIfBothEnded();
  }

  @Override
  public void onDrain() {
    outputShut = true;
    closeIfBothEnded();
  }

  private void closeIfBothEnded() {
    if (inputEnded && outputShut) {
      transport.close();
    }
  }

  @Override
  public void onProgress() {}

  @Override
  public void onClose(@Nullable Throwable error) {
    cancel();
    owner.onClose(error);
  }

  @Override
  protected SerialContext context() {
    return transport.context();
  }

  @Override
  protected void expire() {
    transport.close();
  }
}
