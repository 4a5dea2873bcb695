package io.triloop.reports.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.triloop.reports.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a file that a user named, within the limits, and words what is wrong with it. */
public final class InputFile {
  /** How deep JSON may nest. Our results need 7 levels, and JMH's 9. */
  public static final int MAX_DEPTH = 32;

  /** The size of the largest file of any kind that is read. */
  public static final int MAX_MEBIBYTES = 256;

  private static final int BYTE_ORDER_MARK = 0xFEFF;

  private InputFile() {}

  /** A JSON factory that enforces {@link #MAX_DEPTH}. */
  public static JsonFactory json() {
    return JsonFactory.builder()
        .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
        .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
        // What a script that rewrote the file, or a hand that cut it down, leaves behind.
        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
        .build();
  }

  /** The file's text, read as UTF-8. */
  public static BufferedReader open(Path file, int maxMebibytes) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file, Files.exists(file) ? "not a regular file" : "no such file");
    } else if (!Files.isReadable(file)) {
      throw new BadInputException(file, "permission denied");
    } else if (Files.size(file) > (long) maxMebibytes << 20) {
      throw new BadInputException(file, "larger than the limit of " + maxMebibytes + " MiB");
    }
    BufferedReader reader =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8));
    reader.mark(1);
    if (reader.read() != BYTE_ORDER_MARK) {
      reader.reset();
    }
    return reader;
  }

  /** The first character that is not white space, which tells the kinds of file apart. */
  public static char firstCharacter(Path file) throws IOException {
    try (Reader reader = open(file, MAX_MEBIBYTES)) {
      for (int next = reader.read(); next >= 0; next = reader.read()) {
        if (!Character.isWhitespace(next)) {
          return (char) next;
        }
      }
      throw new BadInputException(file, "the file is empty");
    }
  }

  /** The error for a file that is not well-formed JSON. */
  public static BadInputException malformed(Path file, JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    String line = at == null ? "" : " at line " + at.getLineNr();
    String message = String.valueOf(e.getOriginalMessage());
    if (e instanceof StreamConstraintsException && message.contains("nesting depth")) {
      return new BadInputException(
          file, "nested deeper than the limit of " + MAX_DEPTH + " levels");
    } else if (e instanceof JsonEOFException || message.contains("end-of-input")) {
      return new BadInputException(file, "cut off" + line + ": the JSON stops before its end");
    }
    return new BadInputException(
        file, "not valid JSON" + line + ": " + message.split(": | \\(", 2)[0]);
  }
}
