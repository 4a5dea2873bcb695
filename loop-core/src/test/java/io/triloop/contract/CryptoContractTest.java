package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Bytes;
import io.triloop.stream.ReadStream;
import java.security.MessageDigest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CryptoContractTest extends Contract {
  private static final Bytes SALT = Bytes.of("salt");

  @ParameterizedTest
  @CsvSource({
    "md5,MD5",
    "sha1,SHA-1",
    "sha256,SHA-256",
    "SHA-256,SHA-256",
    "sha512-256,SHA-512/256",
    "sha3-512,SHA3-512"
  })
  void hashesAgreeWithTheJdk(String name, String javaName) throws Exception {
    Bytes data = IoFixtures.noise(200_000).slice(3);
    Bytes expected = Bytes.copyOf(MessageDigest.getInstance(javaName).digest(data.toByteArray()));
    assertThat(runtime.crypto().hash(name, data).await()).isEqualTo(expected);
    assertThat(runtime.crypto().hashSync(name, data)).isEqualTo(expected);
    assertThat(runtime.crypto().hash(name, IoFixtures.inChunks(runtime, data, 999)).await())
        .isEqualTo(expected);
  }

  // The keys are what Node's crypto.pbkdf2Sync gives.
  @ParameterizedTest
  @CsvSource({
    "password,sha1,ea6c014dc72d6f8ccd1ed92a",
    "pässwörd€,sha256,0ae698df272989143f94a6b8",
    "'',SHA-512,cc5eacbb057f2a5982fce67b"
  })
  void pbkdf2AgreesWithNode(String password, String digest, String key) {
    assertThat(runtime.crypto().pbkdf2(password, SALT, 2, 12, digest).await().hex()).isEqualTo(key);
  }

  @Test
  void randomBytesDiffer() {
    Bytes first = runtime.crypto().randomBytes(32).await();
    assertThat(first.length()).isEqualTo(32);
    assertThat(runtime.crypto().randomBytesSync(32)).isNotEqualTo(first);
  }

  @Test
  void badArgumentsAreNamed() {
    assertThat(assertRejects(runtime.crypto().hash("sha257", SALT), "ERR_CRYPTO_INVALID_DIGEST"))
        .hasMessageContaining("sha257");
    assertThat(assertRejects(runtime.crypto().pbkdf2("p", SALT, 0, 8, "sha1"), "ERR_OUT_OF_RANGE"))
        .hasMessageContaining("iterations");
    assertRejects(runtime.crypto().randomBytes(-1), "ERR_OUT_OF_RANGE");
    ReadStream<Bytes> source = runtime.streams().from(SALT);
    assertRejects(runtime.crypto().hash("none", source), "ERR_CRYPTO_INVALID_DIGEST");
    assertRejects(source.read(), "ERR_CRYPTO_INVALID_DIGEST");
  }
}
