package io.triloop.contract;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.triloop.AsyncRuntime;
import io.triloop.net.Server;
import io.triloop.zlib.ZlibOptions;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Pipes a file of so many MiB through gzip to a reader that dawdles. Run it in a small heap. */
final class GzipToSlowSocket {
  private GzipToSlowSocket() {}

  public static void main(String[] args) {
    ChildJvm.answerQuestions(
        mebibytes -> assertDoesNotThrow(() -> pipe(Integer.parseInt(mebibytes))));
  }

  private static String pipe(int mebibytes) throws Exception {
    // Noise does not shrink, so whatever is held anywhere on the way counts in full.
    byte[] block = IoFixtures.noise(1 << 20).toByteArray();
    Path file = Files.createTempFile("triloop", ".bin");
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      try (OutputStream out = Files.newOutputStream(file)) {
        for (int i = 0; i < mebibytes; i++) {
          out.write(block);
        }
      }
      // Storing makes the fastest producer, which is the hardest to hold back.
      ZlibOptions level = ZlibOptions.DEFAULTS.withLevel(Integer.getInteger("level", 0));
      Server server =
          runtime
              .net()
              .listen(
                  0,
                  socket ->
                      runtime
                          .streams()
                          .pipeline(
                              runtime.fs().createReadStream(file),
                              runtime.zlib().createGzip(level),
                              socket))
              .await();
      return readSlowly(server.port(), block) + " MiB arrived intact";
    } finally {
      Files.delete(file);
    }
  }

  private static int readSlowly(int port, byte[] block) throws Exception {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        InputStream in = new GZIPInputStream(socket.getInputStream(), 1 << 16)) {
      int intact = 0;
      byte[] got = new byte[block.length];
      while (in.readNBytes(got, 0, got.length) == got.length && Arrays.equals(got, block)) {
        Thread.sleep(intact++ % 256 == 0 ? 1000 : 5);
      }
      return intact;
    }
  }
}
