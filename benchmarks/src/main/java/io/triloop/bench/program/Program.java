package io.triloop.bench.program;

import io.triloop.AsyncRuntime;
import io.triloop.bench.input.UsageException;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled single-file program, which can run any number of times, one at a time. */
public final class Program {
  private static final int LARGEST_MEBIBYTES = 4;

  private final String fileName;
  private final String source;
  private final Map<String, byte[]> classes;

  private Program(String fileName, String source) {
    this.fileName = fileName;
    this.source = source;
    classes = MemoryCompiler.compile(fileName, source);
    findMain(new Loader());
  }

  /**
   * Compiles a file.
   *
   * @throws UsageException if it cannot be read, does not compile, or has no {@code main}
   */
  public static Program compile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new UsageException(file + (Files.exists(file) ? " is not a file" : ": no such file"));
    }
    try {
      if (Files.size(file) > LARGEST_MEBIBYTES << 20) {
        throw new UsageException(file + " is larger than " + LARGEST_MEBIBYTES + " MiB");
      }
      return compile(file.toString(), Files.readString(file).replaceFirst("^\uFEFF", ""));
    } catch (CharacterCodingException e) {
      throw new UsageException(file + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new UsageException(file + " cannot be read: " + e, e);
    }
  }

  /** As {@link #compile(Path)}, for text. Messages call it {@code fileName}. */
  public static Program compile(String fileName, String source) {
    return new Program(fileName, source);
  }

  public String fileName() {
    return fileName;
  }

  public String source() {
    return source;
  }

  /** Tells whether {@code type} is one of this program's classes. */
  public boolean owns(Class<?> type) {
    return type.getClassLoader() instanceof Loader && classes.containsKey(type.getName());
  }

  /**
   * Runs {@code main} with fresh static state, while {@code AsyncRuntime.create()} makes {@code
   * runtime}. As a JVM would, it waits for the program's threads that are not daemons.
   *
   * @throws ExecutionException with what {@code main} threw
   */
  public void run(String runtime, String... arguments)
      throws ExecutionException, InterruptedException {
    Loader loader = new Loader();
    var main = new FutureTask<@Nullable Object>(() -> call(findMain(loader), arguments));
    ThreadGroup threads = new ThreadGroup("program");
    Thread thread = Thread.ofPlatform().group(threads).name("main").daemon(false).unstarted(main);
    thread.setContextClassLoader(loader);
    String before = System.setProperty(AsyncRuntime.DEFAULT_PROPERTY, runtime);
    try {
      thread.start();
      main.get();
      joinAll(threads);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof InvocationTargetException thrown
          ? new ExecutionException(thrown.getCause())
          : e;
    } finally {
      if (before == null) {
        System.clearProperty(AsyncRuntime.DEFAULT_PROPERTY);
      } else {
        System.setProperty(AsyncRuntime.DEFAULT_PROPERTY, before);
      }
    }
  }

  private static void joinAll(ThreadGroup group) throws InterruptedException {
    List<Thread> left;
    do {
      left =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon() && group.parentOf(thread.getThreadGroup()))
              .toList();
      for (Thread thread : left) {
        thread.join();
      }
    } while (!left.isEmpty());
  }

  /** Takes every form of {@code main} that Java 25 does, from the first class that has one. */
  private Method findMain(Loader loader) {
    return classes.keySet().stream()
        .map(loader::find)
        .sorted(Comparator.comparing(type -> type.getEnclosingClass() != null))
        .flatMap(Program::mainsOf)
        .findFirst()
        .orElseThrow(() -> new UsageException(fileName + " has no main method"));
  }

  private static Stream<Method> mainsOf(Class<?> type) {
    return Stream.of(List.<Class<?>>of(String[].class), List.<Class<?>>of())
        .flatMap(
            parameters ->
                Arrays.stream(type.getDeclaredMethods())
                    .filter(method -> List.of(method.getParameterTypes()).equals(parameters)))
        .filter(method -> method.getName().equals("main"));
  }

  private static @Nullable Object call(Method main, String[] arguments)
      throws ReflectiveOperationException {
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    return main.getParameterCount() == 0
        ? main.invoke(instance)
        : main.invoke(instance, (Object) arguments);
  }

  private final class Loader extends ClassLoader {
    Loader() {
      super(Program.class.getClassLoader());
    }

    Class<?> find(String name) {
      try {
        return loadClass(name);
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
