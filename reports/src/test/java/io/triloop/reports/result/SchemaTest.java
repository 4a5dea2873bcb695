package io.triloop.reports.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.triloop.reports.result.Metric.Better;
import io.triloop.reports.testing.Samples;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTest {
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
          .getSchema(ResultFile.class.getResourceAsStream("result.schema.json"));

  @Test
  void acceptsWhatIsWrittenAndRefusesAMissingMember(@TempDir Path folder) throws IOException {
    Metric unknown = new Metric("Recovery", Double.NaN, "s", Better.LOWER, true);
    Path file = folder.resolve("result.json");
    ResultFile.create(
        Samples.everything().withTrial(Trial.builder("idle", "loop", 4).metric(unknown).build()),
        file);
    JsonNode written = new ObjectMapper().readTree(file.toFile());

    assertThat(SCHEMA.validate(written)).isEmpty();

    ((ObjectNode) written.at("/trials/0/steps/0")).remove("completed");
    assertThat(SCHEMA.validate(written)).singleElement().asString().contains("completed");
  }

  @Test
  void describesEveryComponentOfTheRecords() {
    ObjectNode root = SCHEMA.getSchemaNode().deepCopy();
    root.withObjectProperty("properties").remove(List.of("format", "version"));
    root.withArrayProperty("required").removeIf(name -> !root.get("properties").has(name.asText()));

    assertDescribes(root, Result.class);
  }

  private static void assertDescribes(JsonNode schema, Type type) {
    if (schema.has("$ref")) {
      assertDescribes(SCHEMA.getSchemaNode().at(schema.get("$ref").asText().substring(1)), type);
    } else if (type instanceof ParameterizedType list && list.getRawType().equals(List.class)) {
      assertDescribes(schema.get("items"), list.getActualTypeArguments()[0]);
    } else if (type instanceof Class<?> choices && choices.isEnum()) {
      assertThat(schema.get("enum"))
          .map(JsonNode::asText)
          .isEqualTo(Stream.of(choices.getEnumConstants()).map(String::valueOf).toList());
    } else if (type instanceof Class<?> record && record.isRecord()) {
      List<RecordComponent> components = List.of(record.getRecordComponents());
      assertThat(schema.get("properties").properties())
          .as(record.getName())
          .map(Map.Entry::getKey)
          .isEqualTo(components.stream().map(RecordComponent::getName).toList());
      assertThat(schema.get("required"))
          .as(record.getName())
          .map(JsonNode::asText)
          .isEqualTo(
              components.stream()
                  .filter(SchemaTest::isRequired)
                  .map(RecordComponent::getName)
                  .toList());
      components.forEach(
          one ->
              assertDescribes(schema.get("properties").get(one.getName()), one.getGenericType()));
    }
  }

  private static boolean isRequired(RecordComponent component) {
    return !(component.getGenericType() instanceof ParameterizedType)
        && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }
}
