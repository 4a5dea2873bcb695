package io.triloop.bench.workload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.AsyncRuntime;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.load.Request;
import io.triloop.http.Application;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * A user's {@link Application}, found and checked without running any of its code.
 *
 * @param hasBlockingStyle whether it overrides {@link Application#handleBlocking}
 */
record OwnApplication(List<Path> jars, String className, boolean hasBlockingStyle) {
  private static final String INTERFACE = Application.class.getName();
  private static final String CLASS = ".class";

  /** The constant pool, which names a class's interfaces, lies within so many bytes. */
  private static final int SCANNED_BYTES = 1 << 20;

  /**
   * @param named null to take the only application in the first jar
   * @throws UsageException if there is no such class, or a server could not make one
   */
  static OwnApplication in(List<Path> jars, @Nullable String named) throws IOException {
    URL[] urls = new URL[jars.size()];
    for (int i = 0; i < urls.length; i++) {
      open(jars.get(i)).close();
      urls[i] = jars.get(i).toUri().toURL();
    }
    try (var loader = new URLClassLoader(urls, Application.class.getClassLoader())) {
      Class<?> type =
          named == null ? onlyOne(jars.getFirst(), loader) : Class.forName(named, false, loader);
      if (!isApplication(type)) {
        throw new UsageException(
            type.getName() + " must be a concrete class that implements " + INTERFACE);
      }
      constructor(type);
      Class<?> declarer =
          type.getMethod("handleBlocking", io.triloop.http.Request.class).getDeclaringClass();
      return new OwnApplication(
          jars.stream().map(Path::toAbsolutePath).toList(),
          type.getName(),
          declarer != Application.class);
    } catch (UnsupportedClassVersionError e) {
      throw new UsageException(
          "the application needs a newer Java; compile it with --release 21", e);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new UsageException(
          "cannot load the class " + e.getMessage() + "; give each jar that is needed with --app",
          e);
    }
  }

  /** The constructor that takes a runtime, or else the one that takes nothing. */
  static Constructor<?> constructor(Class<?> type) {
    return Stream.of(type.getConstructors())
        .filter(one -> Modifier.isPublic(type.getModifiers()))
        .filter(
            one ->
                one.getParameterCount() == 0
                    || List.of(one.getParameterTypes()).equals(List.of(AsyncRuntime.class)))
        .max(Comparator.comparingInt(Constructor::getParameterCount))
        .orElseThrow(
            () ->
                new UsageException(
                    type.getName()
                        + " must be public, with a public constructor that takes an AsyncRuntime or nothing"));
  }

  /** A GET that any status from 200 to 399 answers rightly. */
  static Request request(String path) {
    if (!path.startsWith("/")) {
      throw new UsageException("the path '" + path + "' must begin with /");
    }
    return Request.get(path).expectingStatus(0);
  }

  String simpleName() {
    return className.replaceFirst(".*[.$](?=.)", "");
  }

  private static Class<?> onlyOne(Path jar, ClassLoader loader)
      throws IOException, ClassNotFoundException {
    List<Class<?>> found = new ArrayList<>();
    try (ZipFile zip = open(jar)) {
      for (ZipEntry entry : zip.stream().toList()) {
        String file = entry.getName();
        // A dash marks what is not a package, such as META-INF or BOOT-INF.
        if (file.endsWith(CLASS) && !file.contains("-") && mentionsInterface(zip, entry)) {
          String name = file.substring(0, file.length() - CLASS.length()).replace('/', '.');
          found.add(Class.forName(name, false, loader));
        }
      }
    }
    found.removeIf(type -> !isApplication(type) || type.isAnonymousClass());
    if (found.isEmpty()) {
      throw new UsageException(
          "no class in " + jar + " implements " + INTERFACE + "; name one with --app-class");
    } else if (found.size() > 1) {
      throw new UsageException(
          jar
              + " has several applications; choose one with --app-class: "
              + String.join(", ", found.stream().map(Class::getName).sorted().toList()));
    }
    return found.getFirst();
  }

  /** Spares us loading every class of a jar that bundles its libraries. */
  private static boolean mentionsInterface(ZipFile zip, ZipEntry entry) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      return new String(in.readNBytes(SCANNED_BYTES), ISO_8859_1)
          .contains(INTERFACE.replace('.', '/'));
    }
  }

  private static boolean isApplication(Class<?> type) {
    return Application.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
  }

  private static ZipFile open(Path jar) throws IOException {
    if (!Files.isRegularFile(jar)) {
      throw new UsageException(jar + (Files.exists(jar) ? ": not a jar" : ": no such file"));
    }
    try {
      return new ZipFile(jar.toFile());
    } catch (ZipException e) {
      throw new UsageException(jar + ": not a jar", e);
    }
  }
}
