package io.triloop.bench.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.input.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one source text against this JVM's class path, and writes no file. */
final class MemoryCompiler extends ForwardingJavaFileManager<JavaFileManager> {
  private static final List<String> OPTIONS =
      List.of("-g", "-proc:none", "-nowarn", "-Xmaxerrs", "20", "-sourcepath", "");

  private final Map<String, byte[]> classes = new LinkedHashMap<>();

  private MemoryCompiler(JavaFileManager standard) {
    super(standard);
  }

  /** Returns the class files by class name, or throws the compiler's messages. */
  static Map<String, byte[]> compile(String fileName, String source) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new UsageException("compiling " + fileName + " needs a JDK; this Java has no compiler");
    }
    StringWriter messages = new StringWriter();
    try (var files = new MemoryCompiler(javac.getStandardFileManager(null, null, UTF_8))) {
      var units = List.of(new Source(fileName, source));
      if (!javac.getTask(messages, files, null, OPTIONS, null, units).call()) {
        throw new UsageException(
            fileName + " does not compile\n" + messages.toString().stripTrailing());
      }
      return files.classes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
    return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            classes.put(className, toByteArray());
          }
        };
      }
    };
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String fileName;
    private final String text;

    Source(String fileName, String text) {
      // The compiler takes the name in stack traces from the URI.
      super(new File(fileName).toURI(), Kind.SOURCE);
      this.fileName = fileName;
      this.text = text;
    }

    @Override
    public String getName() {
      return fileName;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** As with {@code java File.java}, the file need not be named after its class. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }
}
