package io.triloop.reports.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import gg.jte.output.WriterOutput;
import io.triloop.reports.document.Chart;
import io.triloop.reports.document.Document;
import io.triloop.reports.document.Section;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A report as one page that holds all that it needs. The static methods serve its templates. */
public final class Html {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Html.class.getClassLoader(), "io.triloop.reports.templates");
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS))
          .build();

  private Html() {}

  /** Writes the whole page. */
  public static void write(Document document, Writer out) throws IOException {
    try {
      TEMPLATES.render("page.jte", document, new WriterOutput(out));
    } catch (TemplateException e) {
      if (e.getCause() instanceof UncheckedIOException failedWrite) {
        throw failedWrite.getCause();
      }
      throw e;
    }
  }

  /** One of the style sheets or scripts that the page embeds. */
  public static String asset(String name) {
    try (InputStream in = requireNonNull(Html.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A card's charts as JSON in which no text can end the script element around it. */
  public static String json(List<Chart> charts) {
    try {
      return JSON.writeValueAsString(charts).replace("<", "\\u003c");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The table of contents: sections by their group. */
  public static Map<String, List<Section>> contents(Document document) {
    return document.sections().stream()
        .filter(section -> section.kind() != Section.Kind.SUITE)
        .collect(Collectors.groupingBy(Section::group, LinkedHashMap::new, Collectors.toList()));
  }
}
