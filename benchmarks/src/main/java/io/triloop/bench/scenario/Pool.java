package io.triloop.bench.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.compare.Fixture;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.TrialRun;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.server.Routes;
import io.triloop.reports.result.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Bursts of key derivations among file reads. On the loop, as in Node, they share one pool. */
final class Pool implements Scenario {
  private static final int ITERATIONS = 20_000;
  private static final int KEYS = 4;
  private static final byte[] CONTENT = Traffic.filler(4 << 10);
  private static final Request READ =
      Request.get("/file?name=small").named("file").weighing(99).expecting(CONTENT);

  @Override
  public String name() {
    return "pool";
  }

  @Override
  public String question() {
    return "How do file reads fare against PBKDF2, as the size of the pool changes?";
  }

  @Override
  public List<Variant> variants() {
    return List.of(variant("own-size"), sized(2), sized(16));
  }

  private static Variant sized(int threads) {
    return variant("size-" + threads)
        .onlyOn("loop")
        .serverArguments("--pool", Integer.toString(threads))
        .parameter("pool", threads);
  }

  private static Variant variant(String name) {
    return Variant.named(name)
        .allowing("pbkdf2", Duration.ofMillis(500))
        .parameter(
            "PBKDF2", KEYS + " keys at once of " + ITERATIONS + " iterations, in 1% of requests")
        .note(
            "The loop runs both kinds of work on one pool. The adapters keep CPU work on threads of its own, a thread per core, so only the loop runs at other sizes.")
        .at(800);
  }

  @Override
  public void prepare(Fixture fixture) throws IOException {
    Files.write(fixture.scratch().resolve("small"), CONTENT);
    fixture.serverArguments("--files", fixture.scratch().toString());
    Request derive =
        Request.get("/pbkdf2?iterations=" + ITERATIONS + "&keys=" + KEYS)
            .named("pbkdf2")
            .expecting(key().repeat(KEYS));
    fixture.sending(Traffic.http(READ, derive));
  }

  @Override
  public void check(TrialRun trial) {
    double p99 = LoadResult.millis(trial.common().latency(), 99);
    trial.result().metric(new Metric("p99 of file reads", p99, "ms", Metric.Better.LOWER, true));
  }

  private static String key() throws IOException {
    var spec =
        new PBEKeySpec(
            Routes.PASSWORD.toCharArray(),
            Routes.SALT.getBytes(UTF_8),
            ITERATIONS,
            8 * Routes.KEY_BYTES);
    try {
      return HexFormat.of()
          .formatHex(
              SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                  .generateSecret(spec)
                  .getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }
}
