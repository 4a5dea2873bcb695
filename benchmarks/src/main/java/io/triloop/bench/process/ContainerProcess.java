package io.triloop.bench.process;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.WaitResponse;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.CountDownLatch;

/** A container as a {@link Process}, with its two outputs merged. It removes itself on exit. */
final class ContainerProcess extends Process {
  private static final int UNKNOWN_EXIT = -1;

  private final DockerClient engine;
  private final String id;
  private final Pipe input = Pipe.open();
  private final Pipe output = Pipe.open();
  private final Attachment attachment = new Attachment();
  private final CountDownLatch exited = new CountDownLatch(1);
  private volatile int exitCode = UNKNOWN_EXIT;

  private ContainerProcess(DockerClient engine, String id) throws IOException {
    this.engine = engine;
    this.id = id;
  }

  /** Attaches to a created container and only then starts it, so that no output is lost. */
  static ContainerProcess start(DockerClient engine, String id) throws IOException {
    ContainerProcess process = new ContainerProcess(engine, id);
    try {
      engine
          .attachContainerCmd(id)
          .withStdIn(Channels.newInputStream(process.input.source()))
          .withStdOut(true)
          .withStdErr(true)
          .withFollowStream(true)
          .exec(process.attachment)
          .awaitStarted();
      engine.startContainerCmd(id).exec();
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while starting a container");
    } catch (RuntimeException e) {
      process.destroy();
      throw e;
    }
    engine.waitContainerCmd(id).exec(process.new Exit());
    return process;
  }

  @Override
  public OutputStream getOutputStream() {
    return new FilterOutputStream(Channels.newOutputStream(input.sink())) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
      }

      @Override
      public void close() throws IOException {
        attachment.close(); // The client cannot half-close, so only detaching ends the input.
      }
    };
  }

  @Override
  public InputStream getInputStream() {
    return Channels.newInputStream(output.source());
  }

  @Override
  public InputStream getErrorStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public int waitFor() throws InterruptedException {
    exited.await();
    return exitCode;
  }

  @Override
  public int exitValue() {
    if (exited.getCount() > 0) {
      throw new IllegalThreadStateException("the container is running");
    }
    return exitCode;
  }

  @Override
  public void destroy() {
    try (attachment) {
      engine.removeContainerCmd(id).withForce(true).exec();
    } catch (NotFoundException | ConflictException e) {
      // It has removed itself, or is doing so.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The adapter closes itself when the stream ends or fails. */
  private final class Attachment extends ResultCallback.Adapter<Frame> {
    @Override
    public void onNext(Frame frame) {
      try {
        Channels.newOutputStream(output.sink()).write(frame.getPayload());
      } catch (IOException e) {
        onError(e);
      }
    }

    @Override
    public void close() throws IOException {
      output.sink().close();
      input.sink().close();
      super.close();
    }
  }

  private final class Exit extends ResultCallback.Adapter<WaitResponse> {
    @Override
    public void onNext(WaitResponse response) {
      exitCode = response.getStatusCode();
    }

    @Override
    public void close() throws IOException {
      exited.countDown();
      super.close();
    }
  }
}
