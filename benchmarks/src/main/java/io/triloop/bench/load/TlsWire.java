package io.triloop.bench.load;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLEngineResult.Status;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/** A wire that speaks TLS as a client. */
final class TlsWire extends Wire {
  private static final byte[] NOTHING = {};

  private final SSLEngine engine;
  private byte[] partialRecord = NOTHING;
  private boolean established;

  TlsWire(SelectionKey key, Buffers buffers, SSLContext context, InetSocketAddress server) {
    super(key, buffers);
    engine = context.createSSLEngine(server.getHostString(), server.getPort());
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    engine.setSSLParameters(parameters);
  }

  @Override
  void connected() throws IOException {
    super.connected();
    engine.beginHandshake();
    advanceHandshake();
  }

  @Override
  boolean isEstablished() {
    return established;
  }

  @Override
  void send(ByteBuffer bytes) throws IOException {
    do {
      SSLEngineResult result = engine.wrap(bytes, buffers.recordsOut.clear());
      if (result.bytesProduced() == 0) {
        throw new SSLException("the TLS session takes no more data");
      }
      super.send(buffers.recordsOut.flip());
    } while (bytes.hasRemaining());
  }

  @Override
  boolean receive(Receiver receiver) throws IOException {
    ByteBuffer records = buffers.recordsIn.clear().put(partialRecord);
    int count = channel.read(records);
    records.flip();
    while (records.hasRemaining() && channel.isOpen()) {
      SSLEngineResult result = engine.unwrap(records, buffers.plainIn.clear());
      if (result.getStatus() == Status.CLOSED) {
        return false;
      }
      if (result.getStatus() != Status.OK) {
        break;
      }
      if (result.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
        advanceHandshake();
      }
      if (result.bytesProduced() > 0) {
        receiver.received(buffers.plainIn.array(), result.bytesProduced());
      }
    }
    partialRecord = records.hasRemaining() ? new byte[records.remaining()] : NOTHING;
    records.get(partialRecord);
    return count >= 0;
  }

  private void advanceHandshake() throws IOException {
    while (true) {
      switch (engine.getHandshakeStatus()) {
        case NEED_TASK -> engine.getDelegatedTask().run();
        case NEED_WRAP -> send(ByteBuffer.wrap(NOTHING));
        case NEED_UNWRAP, NEED_UNWRAP_AGAIN -> {
          return;
        }
        case FINISHED, NOT_HANDSHAKING -> {
          established = true;
          return;
        }
      }
    }
  }
}
