package io.triloop.bench.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.AccessMode;
import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Volume;
import io.triloop.bench.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.images.RemoteDockerImage;
import org.testcontainers.utility.DockerImageName;

/**
 * Runs each server in a container of one image, with CPU and memory limits. Testcontainers finds
 * the engine, pulls the image and reaps what is left.
 *
 * <p>Containers share the host's network. A published port would put the engine's proxy, which is
 * slower than the servers, into every measurement.
 */
public final class Containers implements Launcher {
  private static final Path JAVA = Path.of("java");

  private final DockerClient engine = DockerClientFactory.instance().client();
  private final String image;
  private final long memoryBytes;
  private final int unpinnedCores;

  private Containers(String image, long memoryBytes, int unpinnedCores) {
    this.unpinnedCores = unpinnedCores;
    this.image = image;
    this.memoryBytes = memoryBytes;
  }

  /** What it would take to run containers here, if they cannot run. */
  public static Optional<String> unavailable() {
    return DockerClientFactory.instance().isDockerAvailable()
        ? Optional.empty()
        : Optional.of("needs a Docker engine, running here or named by DOCKER_HOST");
  }

  /**
   * Pulls the image, unless the engine has it.
   *
   * @param cores the CPU limit of a server that is not confined to named CPUs
   * @throws UsageException if there is no such image
   */
  public static Containers of(String image, long memoryBytes, int cores) {
    try {
      return new Containers(
          new RemoteDockerImage(DockerImageName.parse(image)).get(), memoryBytes, cores);
    } catch (RuntimeException e) {
      throw new UsageException("cannot get the image '" + image + "': " + rootMessage(e), e);
    }
  }

  /**
   * The Java on the image's PATH.
   *
   * @throws UsageException if it has none, or one older than 21
   */
  public Jdk jdk() {
    try {
      Process process = run(create(Jdk.describing(JAVA)).withHostConfig(limits()));
      try {
        return Jdk.describedBy(JAVA, new String(process.getInputStream().readAllBytes(), UTF_8));
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException | UsageException e) {
      throw new UsageException("the image '" + image + "' will not do: " + e.getMessage(), e);
    }
  }

  @Override
  public Process start(Launch launch) throws IOException {
    int cores = launch.cpus().isEmpty() ? unpinnedCores : launch.cpus().size();
    List<Bind> binds = new ArrayList<>(List.of(bind(launch.scratch(), AccessMode.rw)));
    launch.classPath().stream()
        .distinct()
        .filter(Files::exists)
        .forEach(entry -> binds.add(bind(entry, AccessMode.ro)));
    HostConfig host = limits().withBinds(binds).withNanoCPUs(cores * 1_000_000_000L);
    if (!launch.cpus().isEmpty()) {
      host.withCpusetCpus(Cpus.text(launch.cpus()));
    }
    List<String> environment =
        launch.environment().entrySet().stream().map(Object::toString).toList();
    return run(create(launch.command()).withEnv(environment).withHostConfig(host));
  }

  private HostConfig limits() {
    return HostConfig.newHostConfig()
        .withNetworkMode("host")
        .withMemory(memoryBytes)
        .withMemorySwap(memoryBytes)
        .withAutoRemove(true);
  }

  private CreateContainerCmd create(List<String> command) {
    Map<String, String> labels = new HashMap<>(DockerClientFactory.DEFAULT_LABELS);
    labels.put(DockerClientFactory.TESTCONTAINERS_SESSION_ID_LABEL, DockerClientFactory.SESSION_ID);
    return engine
        .createContainerCmd(image)
        .withLabels(labels)
        .withEntrypoint(command)
        .withUser("0") // An image's own user could not enter the scratch folder.
        // The server's input ends when this process detaches or dies, and the server then exits.
        .withStdinOpen(true)
        .withStdInOnce(true)
        .withAttachStdin(true);
  }

  private Process run(CreateContainerCmd command) throws IOException {
    try {
      return ContainerProcess.start(engine, command.exec().getId());
    } catch (RuntimeException e) {
      throw new IOException("the container did not start: " + rootMessage(e), e);
    }
  }

  private static Bind bind(Path path, AccessMode mode) {
    return new Bind(path.toString(), new Volume(path.toString()), mode);
  }

  private static String rootMessage(Throwable error) {
    return error.getCause() == null
        ? String.valueOf(error.getMessage()).strip().replaceAll("\\s+", " ")
        : rootMessage(error.getCause());
  }
}
