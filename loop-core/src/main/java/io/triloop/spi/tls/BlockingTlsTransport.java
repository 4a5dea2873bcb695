package io.triloop.spi.tls;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.LockContext;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** TLS whose reads and writes can also run on the caller's own thread. */
final class BlockingTlsTransport extends TlsTransport implements BlockingTransport {
  private final BlockingTransport direct;

  /** Set while a direct write waits behind one of the engine's own. */
  private @Nullable Deferred<@Nullable Void> turn;

  BlockingTlsTransport(BlockingTransport plain, SSLEngine engine) {
    super(plain, engine);
    direct = plain;
  }

  @Override
  public @Nullable Bytes readDirect() throws IOException {
    while (machine.needsRecords()) {
      machine.receive(direct.readDirect());
      flush();
    }
    Bytes data = machine.takeInput();
    IOException broken = machine.failure();
    if (!data.isEmpty()) {
      return data;
    }
    if (broken != null) {
      throw broken;
    }
    return null;
  }

  @Override
  public void writeDirect(Bytes... chunks) throws IOException {
    while (writing && !closed) {
      turn = new Deferred<>(context());
      turn.promise().await();
    }
    if (closed) {
      throw new ClosedChannelException();
    }
    machine.send(chunks);
    writing = true;
    try {
      for (Bytes records; (records = machine.takeOutput()) != null; ) {
        direct.writeDirect(records);
        onProgress();
      }
    } finally {
      writing = false;
    }
  }

  @Override
  public boolean isQuiet() {
    return machine.needsRecords() && !writing && direct.isQuiet();
  }

  @Override
  public void onDrain() {
    giveTurn();
    super.onDrain();
  }

  @Override
  public void onClose(@Nullable Throwable error) {
    giveTurn();
    super.onClose(error);
  }

  private void giveTurn() {
    if (turn != null) {
      turn.resolve(null);
      turn = null;
    }
  }

  @Override
  public LockContext context() {
    return direct.context();
  }
}
