package io.triloop.zlib;

import static io.triloop.zlib.ZlibOptions.DEFAULTS;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Lane;
import io.triloop.spi.stream.ByteCollector;
import io.triloop.spi.stream.TransformStream;
import io.triloop.stream.Transform;
import java.util.Locale;

/**
 * The gzip format, and the zlib format that Node and HTTP call deflate. The JDK computes them, on
 * the runtime's threads for CPU work or, in the {@code Sync} forms, on the caller's.
 *
 * <p>Input that is cut short fails with {@code Z_BUF_ERROR}, corrupt input with {@code
 * Z_DATA_ERROR}, and output past {@link ZlibOptions#maxOutputBytes} with {@code
 * ERR_BUFFER_TOO_LARGE}. An abort stops even work that has begun.
 */
public final class Zlib {
  private enum Mode {
    GZIP,
    GUNZIP,
    DEFLATE,
    INFLATE;

    final String label = name().toLowerCase(Locale.ROOT);

    boolean compresses() {
      return this == GZIP || this == DEFLATE;
    }

    Codec codec(ZlibOptions options) {
      return compresses()
          ? new Compressor(this == GZIP, options)
          : new Decompressor(this == GUNZIP);
    }
  }

  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Zlib(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Compresses to the gzip format. */
  public Promise<Bytes> gzip(Bytes data) {
    return gzip(data, DEFAULTS, AbortSignal.NEVER);
  }

  /** As {@link #gzip(Bytes)}, with options and a signal. */
  public Promise<Bytes> gzip(Bytes data, ZlibOptions options, AbortSignal signal) {
    return compute(Mode.GZIP, data, options, signal);
  }

  /** As {@link #gzip(Bytes)}, on this thread. */
  public Bytes gzipSync(Bytes data) {
    return gzipSync(data, DEFAULTS);
  }

  /** As {@link #gzipSync(Bytes)}, with options. */
  public Bytes gzipSync(Bytes data, ZlibOptions options) {
    return convert(Mode.GZIP, data, options, AbortSignal.NEVER);
  }

  /** Returns a stage that compresses to the gzip format. */
  public Transform<Bytes, Bytes> createGzip() {
    return createGzip(DEFAULTS);
  }

  /** As {@link #createGzip()}, with options. */
  public Transform<Bytes, Bytes> createGzip(ZlibOptions options) {
    return transform(Mode.GZIP, options);
  }

  /** Decompresses one gzip member, or several in a row. */
  public Promise<Bytes> gunzip(Bytes data) {
    return gunzip(data, DEFAULTS, AbortSignal.NEVER);
  }

  /** As {@link #gunzip(Bytes)}, with options and a signal. */
  public Promise<Bytes> gunzip(Bytes data, ZlibOptions options, AbortSignal signal) {
    return compute(Mode.GUNZIP, data, options, signal);
  }

  /** As {@link #gunzip(Bytes)}, on this thread. */
  public Bytes gunzipSync(Bytes data) {
    return gunzipSync(data, DEFAULTS);
  }

  /** As {@link #gunzipSync(Bytes)}, with options. */
  public Bytes gunzipSync(Bytes data, ZlibOptions options) {
    return convert(Mode.GUNZIP, data, options, AbortSignal.NEVER);
  }

  /** Returns a stage that decompresses gzip members. */
  public Transform<Bytes, Bytes> createGunzip() {
    return transform(Mode.GUNZIP, DEFAULTS);
  }

  /** Compresses to the zlib format. */
  public Promise<Bytes> deflate(Bytes data) {
    return deflate(data, DEFAULTS, AbortSignal.NEVER);
  }

  /** As {@link #deflate(Bytes)}, with options and a signal. */
  public Promise<Bytes> deflate(Bytes data, ZlibOptions options, AbortSignal signal) {
    return compute(Mode.DEFLATE, data, options, signal);
  }

  /** As {@link #deflate(Bytes)}, on this thread. */
  public Bytes deflateSync(Bytes data) {
    return deflateSync(data, DEFAULTS);
  }

  /** As {@link #deflateSync(Bytes)}, with options. */
  public Bytes deflateSync(Bytes data, ZlibOptions options) {
    return convert(Mode.DEFLATE, data, options, AbortSignal.NEVER);
  }

  /** Returns a stage that compresses to the zlib format. */
  public Transform<Bytes, Bytes> createDeflate() {
    return createDeflate(DEFAULTS);
  }

  /** As {@link #createDeflate()}, with options. */
  public Transform<Bytes, Bytes> createDeflate(ZlibOptions options) {
    return transform(Mode.DEFLATE, options);
  }

  /** Decompresses the zlib format. */
  public Promise<Bytes> inflate(Bytes data) {
    return inflate(data, DEFAULTS, AbortSignal.NEVER);
  }

  /** As {@link #inflate(Bytes)}, with options and a signal. */
  public Promise<Bytes> inflate(Bytes data, ZlibOptions options, AbortSignal signal) {
    return compute(Mode.INFLATE, data, options, signal);
  }

  /** As {@link #inflate(Bytes)}, on this thread. */
  public Bytes inflateSync(Bytes data) {
    return inflateSync(data, DEFAULTS);
  }

  /** As {@link #inflateSync(Bytes)}, with options. */
  public Bytes inflateSync(Bytes data, ZlibOptions options) {
    return convert(Mode.INFLATE, data, options, AbortSignal.NEVER);
  }

  /** Returns a stage that decompresses the zlib format. */
  public Transform<Bytes, Bytes> createInflate() {
    return transform(Mode.INFLATE, DEFAULTS);
  }

  private Promise<Bytes> compute(Mode mode, Bytes data, ZlibOptions options, AbortSignal signal) {
    return runtime.work(
        Lane.COMPUTE, mode.label, signal, () -> convert(mode, data, options, signal));
  }

  private static Bytes convert(Mode mode, Bytes data, ZlibOptions options, AbortSignal signal) {
    ByteCollector output =
        mode.compresses()
            ? new ByteCollector(ByteCollector.LARGEST, "the compressed data")
            : new ByteCollector(options.maxOutputBytes(), "the decompressed data (maxOutputBytes)");
    try (Codec codec = mode.codec(options)) {
      codec.feed(data, true);
      while (!codec.needsInput()) {
        Throwable aborted = signal.reason();
        if (aborted != null) {
          throw Errors.unchecked(aborted);
        }
        output.add(codec.step());
      }
    }
    return output.result();
  }

  private Transform<Bytes, Bytes> transform(Mode mode, ZlibOptions options) {
    return new TransformStream<>(
        runtime.callerContext(),
        "the " + mode.label + " stream",
        true,
        new CodecTransformer(runtime, () -> mode.codec(options)));
  }
}
