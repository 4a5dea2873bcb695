package io.triloop.reports.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.triloop.reports.AtomicFiles;
import io.triloop.reports.BadInputException;
import io.triloop.reports.input.InputFile;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads and writes {@code result.json}. */
public final class ResultFile {
  /** The version of the format that is written, and the newest that is read. */
  public static final int VERSION = 1;

  /** The size of the largest file that is read. */
  public static final int MAX_MEBIBYTES = 64;

  private static final String FORMAT = "triloop-result";

  private static final JsonMapper MAPPER =
      JsonMapper.builder(InputFile.json())
          .annotationIntrospector(new RequiredComponents())
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .build();

  private ResultFile() {}

  /**
   * Reads a result.
   *
   * @throws BadInputException if the file is missing, foreign, cut off, of a newer version, past a
   *     limit, or at odds with itself
   */
  public static Result read(Path file) throws IOException {
    checkVersion(file);
    try (Reader reader = InputFile.open(file, MAX_MEBIBYTES)) {
      Result result = MAPPER.readValue(reader, Result.class);
      Consistency.check(result);
      return result;
    } catch (JsonMappingException e) {
      throw new BadInputException(file, place(e) + " " + fault(e));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(file, String.valueOf(e.getMessage()));
    }
  }

  /** Whether a file is a JSON object, as a result is and neither of JMH's formats is. */
  public static boolean looksLikeOne(Path file) throws IOException {
    return InputFile.firstCharacter(file) == '{';
  }

  /** A pass of its own, since a newer version may differ in any other way. */
  private static void checkVersion(Path file) throws IOException {
    String format = "";
    int version = 0;
    try (JsonParser parser = MAPPER.createParser(InputFile.open(file, MAX_MEBIBYTES))) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          format = name.equals("format") ? parser.getValueAsString("") : format;
          version = name.equals("version") ? parser.getValueAsInt() : version;
          parser.skipChildren();
        }
      }
      if (format.equals(FORMAT) && parser.nextToken() != null) {
        throw new BadInputException(
            file,
            "there is more after the result, at line " + parser.currentLocation().getLineNr());
      }
    } catch (JsonProcessingException e) {
      throw InputFile.malformed(file, e);
    }
    if (!format.equals(FORMAT) || version < 1) {
      throw new BadInputException(
          file,
          "neither a JMH result, which is a list, nor a Triloop result, which has \"format\": \""
              + FORMAT
              + "\" and a \"version\"");
    } else if (version > VERSION) {
      throw new BadInputException(
          file,
          "result format version "
              + version
              + " is newer than this Triloop reads ("
              + VERSION
              + "); use a newer Triloop");
    }
  }

  private static String place(JsonMappingException e) {
    String path =
        e.getPath().stream()
            .map(
                step ->
                    step.getFieldName() == null
                        ? "[" + step.getIndex() + "]"
                        : "." + step.getFieldName())
            .collect(Collectors.joining());
    return path.isEmpty() ? "the result" : path.substring(1);
  }

  private static String fault(JsonMappingException e) {
    if (e instanceof InvalidNullException) {
      return "is missing";
    } else if (e instanceof InvalidFormatException wrong && wrong.getTargetType().isEnum()) {
      return "must be one of " + Arrays.toString(wrong.getTargetType().getEnumConstants());
    } else if (e instanceof ValueInstantiationException && e.getCause() != null) {
      return "is wrong: " + e.getCause().getMessage();
    }
    return "has a value of the wrong type";
  }

  /**
   * Writes a new file, whole or not at all.
   *
   * @throws java.nio.file.FileAlreadyExistsException if there is a file already, which is kept
   */
  public static void create(Result result, Path file) throws IOException {
    AtomicFiles.create(file, out -> out.write(json(result)));
  }

  /** Saves a run's progress over the file that it created, whole or not at all. */
  public static void update(Result result, Path file) throws IOException {
    AtomicFiles.replace(Map.of(file, out -> out.write(json(result))));
  }

  private static String json(Result result) throws IOException {
    ObjectNode root = MAPPER.createObjectNode().put("format", FORMAT).put("version", VERSION);
    root.setAll(MAPPER.<ObjectNode>valueToTree(result));
    return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
  }
}
