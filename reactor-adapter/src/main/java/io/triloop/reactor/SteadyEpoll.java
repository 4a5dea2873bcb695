package io.triloop.reactor;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollIoOps;
import io.triloop.spi.Errors;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Netty's epoll handler, with two changes to how a socket's interest reaches the kernel.
 *
 * <p>A change waits for the next poll, as in a JDK selector. Reactor Netty turns reading off and on
 * again for every request, which would be two system calls.
 *
 * <p>A socket that waits for nothing stays registered. Netty 4.2.15 removes it from epoll, and then
 * fails to put it back. A connection that the peer has half-closed would be lost as soon as a write
 * had to wait.
 */
final class SteadyEpoll implements IoHandler {
  private final IoHandler epoll;
  private final Queue<Steady> changed = new ArrayDeque<>();

  private SteadyEpoll(IoHandler epoll) {
    this.epoll = epoll;
  }

  static IoHandlerFactory newFactory() {
    IoHandlerFactory netty = EpollIoHandler.newFactory();
    return executor -> new SteadyEpoll(netty.newHandler(executor));
  }

  @Override
  public IoRegistration register(IoHandle handle) throws Exception {
    return new Steady(epoll.register(handle), (EpollIoHandle) handle);
  }

  @Override
  public void initialize() {
    epoll.initialize();
  }

  @Override
  public int run(IoHandlerContext context) {
    for (Steady registration; (registration = changed.poll()) != null; ) {
      registration.apply();
    }
    return epoll.run(context);
  }

  @Override
  public void wakeup() {
    epoll.wakeup();
  }

  @Override
  public boolean isCompatible(Class<? extends IoHandle> type) {
    return epoll.isCompatible(type);
  }

  @Override
  public void prepareToDestroy() {
    epoll.prepareToDestroy();
  }

  @Override
  public void destroy() {
    epoll.destroy();
  }

  /** Netty changes a channel's interest only on the channel's loop. */
  private final class Steady implements IoRegistration {
    private final IoRegistration netty;
    private final EpollIoHandle handle;
    private EpollIoOps applied = EpollIoOps.NONE;
    private EpollIoOps wanted = EpollIoOps.NONE;

    Steady(IoRegistration netty, EpollIoHandle handle) {
      this.netty = netty;
      this.handle = handle;
    }

    @Override
    public long submit(IoOps ops) {
      if (wanted.equals(applied)) {
        changed.add(this);
      }
      // Edge-triggered, so that a hang-up, which epoll always reports, is reported once.
      wanted = EpollIoOps.NONE.equals(ops) ? EpollIoOps.EPOLLET : (EpollIoOps) ops;
      return 0;
    }

    void apply() {
      // The number of a closed descriptor may be another socket's by now.
      if (!wanted.equals(applied) && handle.fd().isOpen()) {
        applied = wanted;
        try {
          netty.submit(wanted);
        } catch (UncheckedIOException e) {
          Errors.LOG.log(System.Logger.Level.WARNING, "Closed a socket that epoll refused", e);
          Errors.closeQuietly(handle);
        }
      }
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Netty's signature.
    public <T> T attachment() {
      return netty.attachment();
    }

    @Override
    public boolean isValid() {
      return netty.isValid();
    }

    @Override
    public boolean cancel() {
      return netty.cancel();
    }
  }
}
