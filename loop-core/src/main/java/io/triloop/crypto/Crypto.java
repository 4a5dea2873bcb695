package io.triloop.crypto;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RawBytes;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Lane;
import io.triloop.stream.ReadStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * Hashes, key derivation and random bytes. The JDK computes them, on the runtime's threads for CPU
 * work or, in the {@code Sync} forms, on the caller's. A digest has Node's name or Java's: {@code
 * "sha256"} or {@code "SHA-256"}.
 */
public final class Crypto {
  private static final int LONGEST_KEY = Integer.MAX_VALUE / Byte.SIZE;

  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Crypto(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Hashes {@code data}. */
  public Promise<Bytes> hash(String digest, Bytes data) {
    return compute("hash", AbortSignal.NEVER, () -> hashSync(digest, data));
  }

  /** Hashes all of a stream, a chunk at a time. A failure destroys the stream. */
  public Promise<Bytes> hash(String digest, ReadStream<Bytes> source) {
    return runtime.callerContext().call(() -> hashStream(digest, source));
  }

  private Promise<Bytes> hashStream(String digest, ReadStream<Bytes> source) {
    MessageDigest state;
    try {
      state = newDigest(digest);
    } catch (AsyncException e) {
      source.destroy(e);
      throw e;
    }
    return source.pipe(new DigestSink(runtime.callerContext(), state)).then(done -> result(state));
  }

  /** As {@link #hash(String, Bytes)}, on this thread. */
  public Bytes hashSync(String digest, Bytes data) {
    return result(DigestSink.update(newDigest(digest), data));
  }

  private static Bytes result(MessageDigest state) {
    return RawBytes.wrap(state.digest());
  }

  /** Derives {@code keyLength} bytes from a password, which is encoded as UTF-8. */
  public Promise<Bytes> pbkdf2(
      String password, Bytes salt, int iterations, int keyLength, String digest) {
    return pbkdf2(password, salt, iterations, keyLength, digest, AbortSignal.NEVER);
  }

  /** As the other form. An abort removes the job if it is still queued. */
  public Promise<Bytes> pbkdf2(
      String password,
      Bytes salt,
      int iterations,
      int keyLength,
      String digest,
      AbortSignal signal) {
    return compute(
        "pbkdf2", signal, () -> pbkdf2Sync(password, salt, iterations, keyLength, digest));
  }

  /** As {@link #pbkdf2(String, Bytes, int, int, String)}, on this thread. */
  public Bytes pbkdf2Sync(
      String password, Bytes salt, int iterations, int keyLength, String digest) {
    requireInRange("the salt's length", salt.length(), 1, Integer.MAX_VALUE);
    requireInRange("iterations", iterations, 1, Integer.MAX_VALUE);
    requireInRange("the key's length", keyLength, 1, LONGEST_KEY);
    var spec =
        new PBEKeySpec(
            password.toCharArray(), salt.toByteArray(), iterations, keyLength * Byte.SIZE);
    try {
      var factory = SecretKeyFactory.getInstance("PBKDF2WithHmac" + javaName(digest));
      return RawBytes.wrap(factory.generateSecret(spec).getEncoded());
    } catch (GeneralSecurityException e) {
      throw invalidDigest(digest, e);
    } finally {
      spec.clearPassword();
    }
  }

  /** Makes {@code count} bytes that are fit for keys. */
  public Promise<Bytes> randomBytes(int count) {
    return compute("randomBytes", AbortSignal.NEVER, () -> randomBytesSync(count));
  }

  /** As {@link #randomBytes}, on this thread. */
  public Bytes randomBytesSync(int count) {
    requireInRange("the count", count, 0, Integer.MAX_VALUE);
    byte[] bytes = new byte[count];
    Entropy.SOURCE.nextBytes(bytes);
    return RawBytes.wrap(bytes);
  }

  private Promise<Bytes> compute(String name, AbortSignal signal, Callable<Bytes> job) {
    return runtime.work(Lane.COMPUTE, name, signal, job);
  }

  private static MessageDigest newDigest(String digest) {
    try {
      return MessageDigest.getInstance(javaName(digest));
    } catch (NoSuchAlgorithmException e) {
      throw invalidDigest(digest, e);
    }
  }

  /** Returns the spelling that the JDK knows both alone and after "Hmac". */
  private static String javaName(String digest) {
    return digest.toUpperCase(Locale.ROOT).replace("SHA-", "SHA").replace("512-", "512/");
  }

  private static AsyncException invalidDigest(String digest, Exception cause) {
    return new AsyncException(
        "ERR_CRYPTO_INVALID_DIGEST",
        "'" + digest + "' is not a digest for this: try sha1, sha256, sha384 or sha512",
        cause);
  }

  private static void requireInRange(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw new AsyncException(
          "ERR_OUT_OF_RANGE", what + " must be from " + least + " to " + most + ", not " + value);
    }
  }

  /** Apart, so that a runtime that needs no random bytes does not load the JDK's providers. */
  private static final class Entropy {
    static final SecureRandom SOURCE = new SecureRandom();
  }
}
