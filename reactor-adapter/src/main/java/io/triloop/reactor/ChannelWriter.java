package io.triloop.reactor;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.triloop.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one write at a time to a channel, in small pieces. Netty would copy a write of any size off
 * the heap at once, and Reactor Netty would ask its producer for 128 of them.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Listeners are added for their effect.
final class ChannelWriter implements ChannelFutureListener {
  /** Hears, as callbacks of their own, about a write that was not taken at once. */
  interface Owner {
    void onWritten();

    void onWriteProgress();

    void onWriteFailed(Throwable error);
  }

  static final int PIECE = 64 * 1024;

  // A producer whose writes all succeed at once would keep the loop from its other connections.
  private static final int PIECES_PER_TURN = 32;

  private static final Bytes[] NOTHING = {};

  final ChannelHandlerContext place;
  private final Owner owner;
  private Bytes[] chunks = NOTHING;
  private int firstChunk;
  private long remaining;
  private int piecesThisTurn;
  private boolean busy;

  /** Writes from {@code place} in the pipeline, so that no later handler sees it. */
  ChannelWriter(ChannelHandlerContext place, Owner owner) {
    this.place = place;
    this.owner = owner;
  }

  /** Takes over the array. Returns true if all was taken; otherwise the owner will hear. */
  boolean write(Bytes... data) {
    chunks = data;
    firstChunk = 0;
    remaining = 0;
    for (Bytes chunk : data) {
      remaining += chunk.length();
    }
    return writePieces();
  }

  /** Treats an operation that is under way as a write. */
  boolean track(ChannelFuture operation) {
    busy = !operation.isSuccess();
    if (busy) {
      operation.addListener(this);
    }
    return !busy;
  }

  boolean isBusy() {
    return busy;
  }

  /** Notes that the loop has been round to I/O. */
  void newTurn() {
    piecesThisTurn = 0;
  }

  private boolean writePieces() {
    while (remaining > 0) {
      if (piecesThisTurn++ >= PIECES_PER_TURN) {
        busy = true;
        NettyContext.of(place.channel()).postEventAfterIo(() -> resume(null));
        return false;
      }
      if (!(remaining > PIECE ? writePair() : track(place.writeAndFlush(nextPiece())))) {
        return false;
      }
    }
    chunks = NOTHING;
    busy = false;
    return true;
  }

  /** Two pieces share a system call, and a slow peer still shows progress after each. */
  private boolean writePair() {
    piecesThisTurn++;
    ChannelFuture first = place.write(nextPiece());
    boolean taken = track(place.writeAndFlush(nextPiece()));
    if (!first.isDone()) {
      first.addListener(done -> NettyContext.of(place.channel()).postEvent(owner::onWriteProgress));
    }
    return taken;
  }

  private ByteBuf nextPiece() {
    int size = (int) Math.min(remaining, PIECE);
    remaining -= size;
    ByteBuf piece = place.alloc().ioBuffer(size);
    while (piece.readableBytes() < size) {
      Bytes chunk = chunks[firstChunk];
      int length = Math.min(chunk.length(), size - piece.readableBytes());
      Buffers.append(piece, chunk, length);
      if (length == chunk.length()) {
        firstChunk++;
      } else {
        chunks[firstChunk] = chunk.slice(length);
      }
    }
    return piece;
  }

  @Override
  public void operationComplete(ChannelFuture write) {
    // Netty calls this from inside a write, a flush or a close.
    NettyContext.of(place.channel()).postEvent(() -> resume(write.cause()));
  }

  private void resume(@Nullable Throwable error) {
    newTurn();
    if (error != null) {
      chunks = NOTHING;
      remaining = 0;
      owner.onWriteFailed(NettyErrors.unwrap(error));
    } else if (writePieces()) {
      owner.onWritten();
    } else {
      owner.onWriteProgress();
    }
  }
}
