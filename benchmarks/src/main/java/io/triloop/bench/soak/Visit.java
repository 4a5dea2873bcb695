package io.triloop.bench.soak;

import static io.triloop.bench.soak.Client.check;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** What one client does with one connection. Each checks every answer that it stays for. */
enum Visit {
  KEEP_ALIVE {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      for (int left = random.nextInt(1, 12); left > 0; left--) {
        byte[] body = Payload.of(size(random));
        client.sendAside(post(body, random));
        check(client.response(200), body);
      }
    }
  },
  PIPELINED {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      ByteArrayOutputStream burst = new ByteArrayOutputStream();
      List<byte[]> expected = new ArrayList<>();
      for (int left = random.nextInt(2, 30); left > 0; left--) {
        boolean sleeps = random.nextInt(8) == 0;
        byte[] body = sleeps ? ascii(SoakRoutes.SLEPT) : Payload.of(random.nextInt(2000));
        burst.writeBytes(sleeps ? get("/sleep?ms=1") : post(body, random));
        expected.add(body);
      }
      client.sendAside(burst.toByteArray());
      for (byte[] body : expected) {
        check(client.response(200), body);
      }
    }
  },
  HALF_CLOSED {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      byte[] body = Payload.of(random.nextInt(30_000));
      client.send(post(body, random));
      client.halfClose();
      check(client.response(200), body);
      client.expectEnd();
    }
  },
  SLOW_READER {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      // Enough to fill the kernel's buffers.
      int downloads = random.nextInt(1, 7);
      for (int i = 0; i < downloads; i++) {
        client.send(get("/file"));
      }
      client.slowDown(Duration.ofMillis(1));
      for (int i = 0; i < downloads; i++) {
        check(client.response(200), FILE);
      }
    }
  },
  TRICKLED {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      byte[] body = Payload.of(random.nextInt(300));
      byte[] request = post(body, random);
      for (int at = 0, end; at < request.length; at = end) {
        end = Math.min(request.length, at + random.nextInt(1, 20));
        client.send(Arrays.copyOfRange(request, at, end));
        pause(random, 3);
      }
      check(client.response(200), body);
    }
  },
  STALLED {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      client.send(ascii("GET /file HTTP/1.1\r\nHo"));
      client.response(408);
      client.expectEnd();
    }

    @Override
    int rarity() {
      return 30; // It holds a client for the whole of the server's time-out.
    }
  },
  MALFORMED {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      client.send(ascii("GET /file HTTP/1.1\r\nHost : soak\r\n\r\n"));
      client.response(400);
      client.expectEnd();
    }
  },
  DROPPED_UPLOAD {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      byte[] request = post(Payload.of(random.nextInt(30_000)), random);
      client.send(Arrays.copyOf(request, random.nextInt(request.length)));
      leave(client, random);
    }
  },
  DROPPED_DOWNLOAD {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      client.send(get("/file"));
      client.read(random.nextBoolean() ? 0 : random.nextInt(FILE.length));
      leave(client, random);
    }
  },
  /** Only the request's signal can end this handler in time. */
  DROPPED_WAIT {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      client.send(get("/sleep?ms=" + Duration.ofDays(2).toMillis()));
      leave(client, random);
    }
  },
  /** The abort races the answer, so either is right. */
  ABORTED_CALL {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      List<Ports.Port> backends = client.ports().speaking(Ports.HTTP);
      int port = backends.get(random.nextInt(backends.size())).number();
      client.send(
          get(
              "/relay?port=%s&ms=%s&limit=%s"
                  .formatted(port, random.nextInt(1, 10), random.nextInt(1, 15))));
      byte[] body = client.response(200);
      if (!Arrays.equals(body, ascii(SoakRoutes.GAVE_UP))) {
        check(body, ascii(SoakRoutes.SLEPT));
      }
    }
  },
  TCP_ECHO {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      byte[] data = Payload.of(size(random));
      client.sendAside(data);
      check(client.read(data.length), data);
      client.halfClose();
      client.expectEnd();
    }
  },
  TCP_DROPPED {
    @Override
    void make(Client client, SplittableRandom random) throws IOException {
      client.sendAside(Payload.of(size(random)));
      leave(client, random);
    }
  };

  private static final byte[] FILE = Payload.of(SoakRoutes.FILE_BYTES);

  abstract void make(Client client, SplittableRandom random) throws IOException;

  /** A client that draws this makes it one time in so many. */
  int rarity() {
    return 1;
  }

  String[] protocols() {
    return this == TCP_ECHO || this == TCP_DROPPED
        ? new String[] {Ports.TCP}
        : new String[] {Ports.HTTP, Ports.HTTPS};
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** From one byte to half a megabyte, with as many in each power of two. */
  private static int size(SplittableRandom random) {
    return 1 + random.nextInt(1 << random.nextInt(20));
  }

  private static void leave(Client client, SplittableRandom random) throws IOException {
    pause(random, 5);
    if (random.nextBoolean()) {
      client.reset();
    }
  }

  private static void pause(SplittableRandom random, int mostMillis) {
    LockSupport.parkNanos(random.nextLong(Duration.ofMillis(mostMillis).toNanos()));
  }

  private static byte[] get(String target) {
    return ascii("GET " + target + " HTTP/1.1\r\nHost: soak\r\n\r\n");
  }

  /** Asks for {@code body} back, streamed or collected, and sends it in either framing. */
  private static byte[] post(byte[] body, SplittableRandom random) {
    ByteArrayOutputStream request = new ByteArrayOutputStream();
    String path = random.nextBoolean() ? "/echo" : "/collect";
    request.writeBytes(ascii("POST " + path + " HTTP/1.1\r\nHost: soak\r\n"));
    if (random.nextBoolean()) {
      request.writeBytes(ascii("Content-Length: " + body.length + "\r\n\r\n"));
      request.writeBytes(body);
      return request.toByteArray();
    }
    request.writeBytes(ascii("Transfer-Encoding: chunked\r\n\r\n"));
    for (int at = 0, size; at < body.length; at += size) {
      size = 1 + random.nextInt(body.length - at);
      request.writeBytes(ascii(Integer.toHexString(size) + "\r\n"));
      request.write(body, at, size);
      request.writeBytes(ascii("\r\n"));
    }
    request.writeBytes(ascii("0\r\n\r\n"));
    return request.toByteArray();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
