package io.triloop.contract;

import static io.triloop.contract.IoFixtures.all;
import static io.triloop.contract.IoFixtures.inChunks;
import static io.triloop.contract.IoFixtures.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.stream.Transform;
import io.triloop.zlib.Zlib;
import io.triloop.zlib.ZlibOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZlibContractTest extends Contract {
  private static final Bytes TEXT = Bytes.of("to be, or not to be");
  private Zlib zlib;

  @BeforeEach
  void findZlib() {
    zlib = runtime.zlib();
  }

  private static InputStream in(Bytes data) {
    return new ByteArrayInputStream(data.toByteArray());
  }

  private static Bytes jdkGzip(Bytes data) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(data.toByteArray());
    }
    return Bytes.copyOf(out.toByteArray());
  }

  private static Bytes hex(String digits) {
    return Bytes.copyOf(HexFormat.of().parseHex(digits));
  }

  private static Bytes flipped(Bytes data, int index) {
    byte[] copy = data.toByteArray();
    copy[index] ^= 0x55;
    return Bytes.copyOf(copy);
  }

  /** Writes one chunk at a time, since a pipe would join them. */
  private Promise<Bytes> feed(Transform<Bytes, Bytes> stage, Bytes data, int chunk) {
    Promise<Bytes> output = all(runtime, stage);
    inChunks(runtime, data, chunk).pipeSync(stage);
    return output;
  }

  @ParameterizedTest
  @CsvSource({"0,true", "1,true", "255,true", "70000,true", "600000,true", "2000000,false"})
  void bothFormatsAgreeWithTheJdk(int size, boolean random) throws IOException {
    Bytes data = random ? noise(size + 1).slice(1) : Bytes.copyOf(new byte[size]);
    for (Promise<Bytes> gzipped : List.of(zlib.gzip(data), feed(zlib.createGzip(), data, 50_000))) {
      assertThat(new GZIPInputStream(in(gzipped.await()))).hasSameContentAs(in(data));
    }
    assertThat(zlib.gunzip(jdkGzip(data)).await()).isEqualTo(data);
    assertThat(feed(zlib.createGunzip(), jdkGzip(data), 999).await()).isEqualTo(data);
    Bytes deflated = zlib.deflate(data).await();
    assertThat(Bytes.copyOf(new InflaterInputStream(in(deflated)).readAllBytes())).isEqualTo(data);
    assertThat(zlib.inflate(deflated).await()).isEqualTo(data);
    assertThat(
            all(
                    runtime,
                    inChunks(runtime, data, 100)
                        .through(zlib.createDeflate())
                        .through(zlib.createInflate()))
                .await())
        .isEqualTo(data);
  }

  @Test
  void everySmallSizeAndLevelSurvivesARoundTrip() {
    Random random = new Random(1);
    for (int size = 0; size < 1100; size++) {
      Bytes data = random.nextBoolean() ? noise(size) : Bytes.copyOf(new byte[size]);
      ZlibOptions options = ZlibOptions.DEFAULTS.withLevel(size % 10);
      assertThat(zlib.gunzipSync(zlib.gzipSync(data, options))).isEqualTo(data);
      assertThat(zlib.inflateSync(zlib.deflateSync(data, options))).isEqualTo(data);
    }
  }

  @Test
  void membersWithEveryHeaderFieldAndPaddingAreReadAByteAtATime() throws IOException {
    Bytes header = hex("1f8b081e000000000003" + "0300010203" + "612e74787400" + "686900");
    CRC32 crc = new CRC32();
    crc.update(header.asByteBuffer());
    Bytes check = Bytes.copyOf(new byte[] {(byte) crc.getValue(), (byte) (crc.getValue() >> 8)});
    Bytes plain = jdkGzip(TEXT);
    Bytes file =
        Bytes.concat(header, check, plain.slice(10), jdkGzip(Bytes.EMPTY), plain, hex("0000"));
    assertThat(feed(zlib.createGunzip(), file, 1).await()).isEqualTo(Bytes.concat(TEXT, TEXT));
    assertThat(zlib.gunzipSync(file)).isEqualTo(Bytes.concat(TEXT, TEXT));
    assertRejects(zlib.gunzip(flipped(file, 16)), "Z_DATA_ERROR");
  }

  @Test
  void inputThatIsCutAnywhereIsRefused() {
    Bytes gzipped = zlib.gzipSync(TEXT);
    for (int length = 0; length < gzipped.length(); length++) {
      Bytes cut = gzipped.slice(0, length);
      assertRejects(zlib.gunzip(cut), "Z_BUF_ERROR");
      assertRejects(
          all(runtime, runtime.streams().from(cut).through(zlib.createGunzip())), "Z_BUF_ERROR");
    }
    assertRejects(zlib.gunzip(Bytes.concat(gzipped, gzipped.slice(0, 12))), "Z_BUF_ERROR");
    assertRejects(zlib.inflate(zlib.deflateSync(TEXT).slice(0, 9)), "Z_BUF_ERROR");
  }

  @Test
  void corruptInputIsRefusedWithItsCause() {
    Bytes good = zlib.gzipSync(TEXT);
    assertThatThrownBy(() -> zlib.gunzipSync(TEXT)).hasMessageContaining("not in gzip format");
    assertThatThrownBy(() -> zlib.gunzipSync(flipped(good, good.length() - 5)))
        .hasMessageContaining("data check");
    assertThatThrownBy(() -> zlib.gunzipSync(flipped(good, good.length() - 1)))
        .hasMessageContaining("length check");
    assertThatThrownBy(() -> zlib.gunzipSync(Bytes.concat(good, TEXT)))
        .hasMessageContaining("other data follows");
    assertRejects(zlib.inflate(good), "Z_DATA_ERROR");
  }

  @Test
  void aBombMeetsTheLimitOrBackpressure() {
    int size = 8 << 20;
    Bytes bomb = zlib.gzipSync(Bytes.copyOf(new byte[size]), ZlibOptions.DEFAULTS.withLevel(1));
    ZlibOptions exact = ZlibOptions.DEFAULTS.withMaxOutputBytes(size);
    assertThat(zlib.gunzipSync(bomb, exact).length()).isEqualTo(size);
    assertRejects(
        zlib.gunzip(bomb, exact.withMaxOutputBytes(size - 1), AbortSignal.NEVER),
        "ERR_BUFFER_TOO_LARGE");

    Transform<Bytes, Bytes> gunzip = zlib.createGunzip();
    Promise<Void> written = gunzip.write(bomb);
    assertThat(gunzip.readSync().length()).isLessThan(size / 8);
    eventually("it has stopped", () -> runtime.activeResources().await().isEmpty());
    assertThat(written.isSettled()).isFalse();
    gunzip.close();
    assertRejects(written, "ERR_STREAM_DESTROYED");
  }

  @Test
  void aFlushingTransformGivesEachWriteAtOnce() {
    Transform<Bytes, Bytes> gzip = zlib.createGzip(ZlibOptions.DEFAULTS.withFlushEachWrite(true));
    var echoed = gzip.through(zlib.createGunzip());
    for (int round = 0; round < 3; round++) {
      gzip.writeSync(TEXT);
      assertThat(echoed.readSync()).isEqualTo(TEXT);
    }
  }

  @Test
  @Tag("slow")
  void aFileEightTimesTheHeapIsPipedThroughGzipToASlowSocket() throws Exception {
    try (ChildJvm jvm = ChildJvm.start(GzipToSlowSocket.class, "-Xmx24m")) {
      assertThat(jvm.ask("192")).isEqualTo("192 MiB arrived intact");
    }
  }
}
