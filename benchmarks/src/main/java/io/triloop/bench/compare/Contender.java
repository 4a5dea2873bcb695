package io.triloop.bench.compare;

import io.triloop.bench.process.Jdk;
import io.triloop.bench.process.Launch;
import io.triloop.bench.process.ServerControl;
import io.triloop.reports.result.Contender.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A server that takes part, and how to start it. It must listen on a free port of 127.0.0.1, accept
 * the arguments of the scenarios that name it, and speak {@link ServerControl}'s protocol.
 *
 * @param runtime the family that gives it its colour in the report
 * @param style of its handlers, such as {@code promise} or {@code blocking}
 * @param controlOf for a control, the contender that it is held against
 * @param needs what it needs beyond a JDK, or nothing
 * @param available whether that is here
 */
public record Contender(
    String id,
    String runtime,
    Role role,
    String style,
    String description,
    @Nullable String controlOf,
    Start start,
    boolean isJava,
    String needs,
    BooleanSupplier available) {

  /** Describes the process. The comparison adds CPUs, JVM options and the scenario's arguments. */
  public interface Start {
    /** Files that the process needs, such as a script, may be written to the scratch folder. */
    Launch launch(Jdk jdk, Path scratch) throws IOException;
  }

  /** A contender that runs {@code triloop serve --port 0} with further arguments. */
  public static Contender serving(
      String id, String runtime, Role role, String style, String description, String... arguments) {
    Start start =
        (jdk, scratch) ->
            Launch.java(jdk.java(), "io.triloop.bench.cli.Main", scratch)
                .plusArguments(List.of("serve", "--port", "0"))
                .plusArguments(List.of(arguments));
    return of(id, runtime, role, style, description, start);
  }

  /** A contender that starts in any other way. */
  public static Contender of(
      String id, String runtime, Role role, String style, String description, Start start) {
    return new Contender(id, runtime, role, style, description, null, start, true, "", () -> true);
  }

  public Contender asControlOf(String other) {
    return new Contender(
        id, runtime, role, style, description, other, start, isJava, needs, available);
  }

  /** Marks a server that runs on no JDK, and so runs once however many are compared. */
  public Contender notJava() {
    return new Contender(
        id, runtime, role, style, description, controlOf, start, false, needs, available);
  }

  /** Where what it needs, such as {@code node on PATH}, is missing, it is listed as not run. */
  public Contender needing(String what, BooleanSupplier isHere) {
    return new Contender(
        id, runtime, role, style, description, controlOf, start, isJava, what, isHere);
  }
}
