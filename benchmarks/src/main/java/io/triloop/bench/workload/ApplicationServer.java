package io.triloop.bench.workload;

import io.triloop.AsyncRuntime;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Host;
import io.triloop.bench.server.Running;
import io.triloop.http.Application;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The process that serves a workload or a user's class, on the same terms as {@code serve}. */
public final class ApplicationServer {
  @Mixin Host host;

  @Option(names = "--workload")
  @Nullable Path workload;

  @Option(names = "--rounds-per-ms")
  long roundsPerMilli;

  @Option(names = "--class")
  String className = "";

  private ApplicationServer() {}

  public static void main(String[] args) {
    // A user's constructor may never return, and must not keep the process from ending.
    ServerControl control = new ServerControl().watchParent();
    ApplicationServer options = new ApplicationServer();
    new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(args);
    try {
      Running server = options.host.start(control, options::application);
      control.ready(server.port());
    } catch (RuntimeException | LinkageError e) {
      // Threads that the application has started would keep a failed process alive.
      Thread.currentThread()
          .getUncaughtExceptionHandler()
          .uncaughtException(Thread.currentThread(), e);
      System.exit(1);
    }
    new CompletableFuture<Void>().join();
  }

  private Application application(AsyncRuntime runtime) {
    try {
      if (workload != null) {
        return new StepRunner(runtime, workload, roundsPerMilli, host.arguments());
      }
      Constructor<?> constructor = OwnApplication.constructor(Class.forName(className));
      return (Application)
          (constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(runtime));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(
          "the constructor of " + className + " threw " + e.getCause(), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make " + className + ": " + e, e);
    }
  }
}
