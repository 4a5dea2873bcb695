package io.triloop.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.AsyncRuntime;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * A JVM of its own on the runtime under test, for limits that hold for a whole process. The child
 * answers questions, a line each, and exits when its input ends.
 */
public final class ChildJvm implements AutoCloseable {
  private static final String ANSWER = "answer: ";

  private final Process process;
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private final List<String> otherOutput = new CopyOnWriteArrayList<>();

  private ChildJvm(List<String> prefix, Class<?> main, String... jvmOptions) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.add("-D" + AsyncRuntime.DEFAULT_PROPERTY + "=" + Contract.RUNTIME);
    command.addAll(List.of(jvmOptions));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    Thread.ofPlatform().daemon().start(this::sortOutput);
  }

  /** Starts {@code main}, which should call {@link #answerQuestions}. */
  public static ChildJvm start(Class<?> main, String... jvmOptions) throws IOException {
    return new ChildJvm(List.of(), main, jvmOptions);
  }

  /** As {@link #start}, with at most {@code limit} descriptors. Skips where that cannot be set. */
  public static ChildJvm withDescriptors(int limit, Class<?> main, String... jvmOptions)
      throws IOException {
    assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "setting a descriptor limit needs /bin/sh");
    String script = "ulimit -n " + limit + " && exec \"$@\"";
    return new ChildJvm(List.of("/bin/sh", "-c", script, "sh"), main, jvmOptions);
  }

  /** The child's side: answers until the parent closes it or dies, and then exits. */
  public static void answerQuestions(UnaryOperator<String> answerer) {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(question -> System.out.println(ANSWER + answer(answerer, question)));
    Runtime.getRuntime().halt(0);
  }

  private static String answer(UnaryOperator<String> answerer, String question) {
    try {
      return answerer.apply(question);
    } catch (Throwable e) {
      return e.toString().replace('\n', ' ');
    }
  }

  private void sortOutput() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line; (line = output.readLine()) != null; ) {
        if (line.startsWith(ANSWER)) {
          answers.add(line.substring(ANSWER.length()));
        } else {
          otherOutput.add(line);
        }
      }
    } catch (IOException e) {
      otherOutput.add(e.toString());
    }
  }

  /** Returns the child's answer, or fails with all that it has printed. */
  public String ask(String question) throws IOException, InterruptedException {
    assertThat(process.isAlive()).as("the child lives. It printed:%n%s", output()).isTrue();
    process.getOutputStream().write((question + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    String answer = answers.poll(40, TimeUnit.SECONDS);
    assertThat(answer).as("answer to '%s'. The child printed:%n%s", question, output()).isNotNull();
    return answer;
  }

  /** Returns what the child has printed beside its answers. */
  public String output() {
    return String.join("\n", otherOutput);
  }

  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
