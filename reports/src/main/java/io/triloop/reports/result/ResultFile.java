package io.triloop.reports.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Reads and writes {@code result.json}. */
public final class ResultFile {
  /** The version of the format that is written, and the newest that is read. */
  public static final int VERSION = 1;

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private ResultFile() {}

  /** Reads a result. */
  public static Result read(Path file) throws IOException {
    return MAPPER.readValue(file.toFile(), Result.class);
  }

  /**
   * Writes a new file, whole or not at all.
   *
   * @throws java.nio.file.FileAlreadyExistsException if there is a file already, which is kept
   */
  public static void create(Result result, Path file) throws IOException {
    AtomicFiles.create(file, json(result));
  }

  /** Saves a run's progress over the file that it created, whole or not at all. */
  public static void update(Result result, Path file) throws IOException {
    AtomicFiles.replace(file, json(result));
  }

  private static String json(Result result) throws IOException {
    ObjectNode root =
        MAPPER.createObjectNode().put("format", "triloop-result").put("version", VERSION);
    root.setAll(MAPPER.<ObjectNode>valueToTree(result));
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
  }
}
