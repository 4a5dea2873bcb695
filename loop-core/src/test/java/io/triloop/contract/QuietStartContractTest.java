package io.triloop.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortSignal;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.dns.RecordType;
import io.triloop.dns.ResolveOptions;
import io.triloop.process.ProcessResult;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class QuietStartContractTest extends Contract {
  /** Uses every library that logs through SLF4J. */
  public static final class Application {
    private Application() {}

    public static void main(String[] args) {
      try (AsyncRuntime runtime = AsyncRuntime.create()) {
        var silent = runtime.net().bindUdp(0).await().localAddress();
        var options = ResolveOptions.DEFAULTS.withServers(silent).withTimeout(Duration.ofMillis(1));
        var query = runtime.dns().resolve("a.test", RecordType.A, options);
        System.out.print(query.then(Object::toString).catchError(Throwable::getMessage).await());
      }
    }
  }

  @Test
  @Tag("slow")
  void anApplicationWithNoLoggingProviderSeesNoWarning() {
    ProcessBuilder jvm =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-D" + AsyncRuntime.DEFAULT_PROPERTY + "=" + RUNTIME,
            "-cp",
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.contains("slf4j-nop"))
                .collect(joining(File.pathSeparator)),
            Application.class.getName());
    // The JVM reports this variable on its standard error.
    jvm.environment().remove("JAVA_TOOL_OPTIONS");
    ProcessResult result = runtime.processes().run(jvm, 1 << 20, AbortSignal.NEVER).await();
    assertThat(result.stderr()).as(result.stderr().text()).isEqualTo(Bytes.EMPTY);
    assertThat(result.stdout().text()).startsWith("ETIMEOUT");
  }
}
