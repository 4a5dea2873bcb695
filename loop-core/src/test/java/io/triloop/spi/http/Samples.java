package io.triloop.spi.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Random;

/** Makes valid requests and responses, and damages them. */
final class Samples {
  private static final String[] DAMAGE = {
    "\r",
    "\n",
    "\r\n",
    " ",
    "\t",
    ":",
    ";",
    ",",
    "\0",
    "\177",
    "\u00e9",
    "0",
    "f",
    "\"",
    "-",
    "Content-Length: 1\r\n",
    "Transfer-Encoding: chunked\r\n",
    "Host: other\r\n"
  };

  private Samples() {}

  static byte[] valid(Random random, int count) {
    StringBuilder wire = new StringBuilder();
    for (int i = 0; i < count; i++) {
      appendRequest(random, wire);
    }
    return wire.toString().getBytes(ISO_8859_1);
  }

  static byte[] damaged(Random random) {
    return damage(random, valid(random, 2));
  }

  static byte[] validResponse(Random random) {
    StringBuilder wire =
        new StringBuilder(
            pick(random, "", "", "HTTP/1.1 100 Go\r\n\r\nHTTP/1.1 103 \r\nA: b\r\n\r\n"));
    wire.append("HTTP/1.1 ")
        .append(pick(random, "200 OK", "200", "404 Not Found", "999 ", "204 None", "304 Same"));
    appendFieldsAndBody(random, wire.append("\r\n"));
    // The body, if the close is what ends it, and otherwise bytes to be left alone.
    return wire.append(text(random, 30, 0)).toString().getBytes(ISO_8859_1);
  }

  static byte[] damage(Random random, byte[] valid) {
    StringBuilder wire = new StringBuilder(new String(valid, ISO_8859_1));
    int at = random.nextInt(wire.length());
    wire.replace(at, at + random.nextInt(3), random.nextInt(4) == 0 ? "" : pick(random, DAMAGE));
    return wire.toString().getBytes(ISO_8859_1);
  }

  private static void appendRequest(Random random, StringBuilder wire) {
    wire.append(pick(random, "", "", "\r\n"))
        .append(pick(random, "GET", "POST", "HEAD", "M-SEARCH"))
        .append(pick(random, " /", " /a/b%20c?d=e&f", " http://test:80/x"))
        .append(" HTTP/1.1\r\n")
        .append(pick(random, "Host: test:80\r\n", "host:test:80 \r\n"));
    appendFieldsAndBody(random, wire);
  }

  private static void appendFieldsAndBody(Random random, StringBuilder wire) {
    for (int i = random.nextInt(4); i > 0; i--) {
      wire.append(pick(random, "X-One:", "x_two: ", "Cookie: \t"))
          .append(text(random, 40, ' '))
          .append("\r\n");
    }
    switch (random.nextInt(3)) {
      case 0 -> wire.append("\r\n");
      case 1 -> {
        String body = text(random, 60, 0);
        wire.append("Content-Length: ").append(body.length()).append("\r\n\r\n").append(body);
      }
      default -> {
        wire.append("Transfer-Encoding: chunked\r\n\r\n");
        for (int i = random.nextInt(4); i > 0; i--) {
          String chunk = "c" + text(random, 30, 0);
          wire.append(pick(random, "", "00")).append(Integer.toHexString(chunk.length()));
          wire.append(pick(random, "", "", ";a", ";a=b;c=\"d e\"")).append("\r\n");
          wire.append(chunk).append("\r\n");
        }
        wire.append(pick(random, "0\r\n\r\n", "0\r\nSum: 1\r\nOther: 2\r\n\r\n"));
      }
    }
  }

  private static String text(Random random, int longest, int lowest) {
    return random
        .ints(random.nextInt(longest), lowest, 256)
        .filter(c -> lowest == 0 || c != 0x7f)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
