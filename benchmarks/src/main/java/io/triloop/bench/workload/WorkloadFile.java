package io.triloop.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.compare.Plan;
import io.triloop.bench.input.Units;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.load.Request;
import io.triloop.bench.workload.Step.Activity;
import io.triloop.bench.workload.Yaml.Fields;
import io.triloop.reports.input.InputFile;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a workload file. Every mistake is a {@link UsageException} with its line and cause. */
final class WorkloadFile {
  private static final int MAX_MEBIBYTES = 1;
  private static final int MAX_KINDS = 100;
  private static final int MAX_STEPS = 10_000;
  private static final int MAX_NESTING = 8;
  private static final int MAX_CONNECTIONS = 20_000;
  private static final long MAX_BYTES = 64 << 20;
  private static final long MAX_FILE_BYTES = 1 << 30;
  private static final Duration LONGEST = Duration.ofSeconds(30);

  private static final String RESPONSE = "response";
  private static final List<String> KEYS =
      List.of("name", "rate", "p99", "cores", "heap", "connections", "requests");
  private static final List<String> OWN_CODE_KEYS =
      List.of("path", "method", "headers", "body", "status", "expect");
  private static final List<String> REQUEST_KEYS =
      Stream.concat(Stream.of("name", "weight", "steps"), OWN_CODE_KEYS.stream()).toList();
  private static final List<String> STEPS =
      Stream.concat(
              Stream.of(Activity.values()).map(Yaml::word),
              Stream.of("file", "parallel", "sequence", RESPONSE))
          .toList();

  private final boolean ownCode;
  private int stepCount;

  private WorkloadFile(boolean ownCode) {
    this.ownCode = ownCode;
  }

  /**
   * @param ownCode whether requests go to the user's application, and so have paths and no steps
   */
  static Workload read(Path file, boolean ownCode) throws IOException {
    StringWriter text = new StringWriter();
    try (Reader reader = InputFile.open(file, MAX_MEBIBYTES)) {
      reader.transferTo(text);
    }
    return new WorkloadFile(ownCode).workload(file, text.toString());
  }

  /** A file's name without its extension, fit to be the name of a row. */
  static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  /** Reads a p99 target. */
  static Duration target(String text) {
    Duration time = duration(text);
    if (time.isZero()) {
      throw new UsageException("must be above 0");
    }
    return time;
  }

  private Workload workload(Path file, String text) {
    Fields top = Yaml.parse(file.toString(), text).fields("key", KEYS);

    Workload workload =
        new Workload(
            text,
            top.orElse("name", WorkloadFile::name, stem(file)),
            top.required("rate", "rate: 2000/s").as(Units::parseRate),
            top.required("p99", "p99: 100ms").as(WorkloadFile::target),
            top.optional("cores", whole(1, 4096)),
            top.optional("heap", size -> Plan.checkedHeap(Units.parseSize(size))),
            top.optional("connections", whole(1, MAX_CONNECTIONS)),
            mix(top.required("requests", "requests:")));
    if (workload.fileSizes().stream().mapToLong(Long::longValue).sum() > MAX_FILE_BYTES) {
      throw top.required("requests", "")
          .error("the files are past the limit of " + Units.formatSize(MAX_FILE_BYTES) + " in all");
    }
    Integer connections = workload.connections();
    if (workload.inFlight() > (connections == null ? MAX_CONNECTIONS : connections)) {
      throw top.required(connections == null ? "rate" : "connections", "")
          .error(
              "this rate keeps "
                  + Math.round(Math.ceil(workload.inFlight()))
                  + " requests under way, and each needs a connection; "
                  + (connections == null ? "the limit is " + MAX_CONNECTIONS : "allow more"));
    }
    return workload;
  }

  private List<Workload.Kind> mix(Yaml requests) {
    List<Workload.Kind> mix = new ArrayList<>();
    List<Yaml> items = requests.items();
    if (items.size() > MAX_KINDS) {
      throw items.get(MAX_KINDS).error("more than the limit of " + MAX_KINDS + " kinds of request");
    }
    for (Yaml item : items) {
      Fields fields = item.fields("key", REQUEST_KEYS);
      String name = fields.orElse("name", WorkloadFile::name, "request " + (mix.size() + 1));
      if (mix.stream().anyMatch(kind -> kind.request().name().equals(name))) {
        throw item.error("two requests are called '" + name + "'");
      }
      // A weight of 1 beside one of 80 would be a guess.
      double weight =
          items.size() == 1
              ? fields.orElse("weight", WorkloadFile::weight, 1.0)
              : fields.required("weight", "weight: 20").as(WorkloadFile::weight);
      Workload.Kind kind = ownCode ? sentToOwnCode(fields) : modelled(fields, mix.size());
      mix.add(new Workload.Kind(kind.request().named(name).weighing(weight), kind.steps()));
    }
    return mix;
  }

  private Workload.Kind modelled(Fields fields, int index) {
    for (Map.Entry<String, Yaml> field : fields.values().entrySet()) {
      if (OWN_CODE_KEYS.contains(field.getKey())) {
        throw field.getValue().error("this is for your own application; give its jar with --app");
      }
    }
    List<Yaml> items = fields.required("steps", "steps: [wait: 20ms]").items();
    long responseBytes = 0;
    Yaml response = items.getLast().fields("step", STEPS).values().get(RESPONSE);
    if (response != null) {
      only(items.getLast());
      responseBytes = response.as(WorkloadFile::size);
      items = items.subList(0, items.size() - 1);
    }
    return new Workload.Kind(
        Request.get("/" + index).expectingLength(responseBytes), group(false, items, 0));
  }

  private Step.Group group(boolean parallel, List<Yaml> items, int depth) {
    return new Step.Group(parallel, items.stream().map(item -> step(item, depth)).toList());
  }

  private Step step(Yaml item, int depth) {
    // Aliases can make a short file hold steps without end.
    if (++stepCount > MAX_STEPS) {
      throw item.error("more than the limit of " + MAX_STEPS + " steps in all");
    } else if (depth > MAX_NESTING) {
      throw item.error("nested deeper than the limit of " + MAX_NESTING + " levels");
    }
    Map.Entry<String, Yaml> step = only(item);
    Yaml value = step.getValue();
    return switch (step.getKey()) {
      case "file" -> new Step.FileRead(value.as(WorkloadFile::size));
      case "parallel" -> group(true, value.items(), depth + 1);
      case "sequence" -> group(false, value.items(), depth + 1);
      case RESPONSE -> throw value.error("it must be the last of a request's steps");
      default ->
          timed(
              Activity.valueOf(step.getKey().toUpperCase(Locale.ROOT)),
              value.as(WorkloadFile::duration));
    };
  }

  private static Map.Entry<String, Yaml> only(Yaml item) {
    Map<String, Yaml> keys = item.fields("step", STEPS).values();
    if (keys.size() != 1) {
      throw item.error("give one step after each '- ', not " + keys.keySet());
    }
    return keys.entrySet().iterator().next();
  }

  /** Timers count whole milliseconds. Rounding here has the report show what really ran. */
  private static Step timed(Activity activity, Duration time) {
    boolean byTimer = activity == Activity.WAIT || activity == Activity.BACKEND;
    return new Step.Timed(
        activity, byTimer ? Duration.ofMillis(Math.ceilDiv(time.toNanos(), 1_000_000)) : time);
  }

  private static Workload.Kind sentToOwnCode(Fields fields) {
    Yaml steps = fields.values().get("steps");
    if (steps != null) {
      throw steps.error("with --app your code does the work; give 'path: /...' instead");
    }
    Request sent = fields.required("path", "path: /orders/42").as(OwnApplication::request);
    byte[] body = fields.orElse("body", text -> text.getBytes(UTF_8), new byte[0]);
    Request posted = body.length == 0 ? sent : sent.withMethod("POST").withBody(body);
    Request request =
        fields
            .orElse("method", verb -> posted.withMethod(verb.toUpperCase(Locale.ROOT)), posted)
            .expectingStatus(fields.orElse("status", whole(200, 599), 0));
    Yaml headers = fields.values().get("headers");
    if (headers != null) {
      for (Yaml.Pair header : headers.pairs("such as 'Accept: text/plain'")) {
        Request before = request;
        String name = header.key().as(String::strip);
        request = header.value().as(value -> before.withHeader(name + ": " + value));
      }
    }
    return new Workload.Kind(
        fields.orElse("expect", request::expecting, request), new Step.Group(false, List.of()));
  }

  private static String name(String text) {
    if (text.length() > 60 || text.chars().anyMatch(Character::isISOControl)) {
      throw new UsageException("a name is one line of at most 60 characters");
    }
    return text.strip();
  }

  private static double weight(String text) {
    String number = text.replaceFirst("\\h*%$", "");
    if (!number.matches("\\d{0,9}\\.?\\d{1,9}") || Double.parseDouble(number) == 0) {
      throw new UsageException("'" + text + "' is not a number above 0, such as 80 or 2.5%");
    }
    return Double.parseDouble(number);
  }

  private static Function<String, Integer> whole(int least, int most) {
    return text -> {
      int number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
      if (number < least || number > most) {
        throw new UsageException(
            "'" + text + "' is not a whole number from " + least + " to " + most);
      }
      return number;
    };
  }

  private static Duration duration(String text) {
    Duration time = Units.parseDuration(text);
    if (time.compareTo(LONGEST) > 0) {
      throw new UsageException(
          "'" + text + "' is past the limit of " + Units.formatDuration(LONGEST));
    }
    return time;
  }

  private static long size(String text) {
    long bytes = Units.parseSize(text);
    if (bytes > MAX_BYTES) {
      throw new UsageException(
          "'" + text + "' is past the limit of " + Units.formatSize(MAX_BYTES));
    }
    return bytes;
  }
}
