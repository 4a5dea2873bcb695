package io.triloop.bench.jmh;

import io.triloop.Bytes;
import io.triloop.RawBytes;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** SHA-256 of 1 MiB, and PBKDF2 with 10,000 rounds of it. */
@OperationsPerInvocation(Hashing.BATCH)
public class Hashing extends IoSuite {
  static final int BATCH = 4;
  private static final String PASSWORD = "correct horse";
  private static final Bytes SALT = Bytes.of("sixteen bytes...");
  private static final int ROUNDS = 10_000;
  private static final int KEY_BYTES = 32;

  private final Bytes data = logLines(1 << 20);
  private int digest;
  private int key;

  @Setup
  public void setUp() throws GeneralSecurityException {
    digest = hashByJdk();
    key = deriveByJdk();
  }

  @Benchmark
  public long sha256() throws Exception {
    return inTurn(
        BATCH,
        digest,
        on -> on.crypto().hash("sha256", data).then(Bytes::hashCode),
        this::hashByJdk);
  }

  @Benchmark
  public long pbkdf2() throws Exception {
    return inTurn(
        BATCH,
        key,
        on -> on.crypto().pbkdf2(PASSWORD, SALT, ROUNDS, KEY_BYTES, "sha256").then(Bytes::hashCode),
        Hashing::deriveByJdk);
  }

  private int hashByJdk() throws GeneralSecurityException {
    return Bytes.copyOf(MessageDigest.getInstance("SHA-256").digest(RawBytes.array(data)))
        .hashCode();
  }

  private static int deriveByJdk() throws GeneralSecurityException {
    var spec =
        new PBEKeySpec(PASSWORD.toCharArray(), SALT.toByteArray(), ROUNDS, KEY_BYTES * Byte.SIZE);
    var factory = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
    return Bytes.copyOf(factory.generateSecret(spec).getEncoded()).hashCode();
  }
}
