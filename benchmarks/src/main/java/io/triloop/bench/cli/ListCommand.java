package io.triloop.bench.cli;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.scenario.Catalog;
import java.io.PrintWriter;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "list",
    description = "Lists the scenarios and contenders, and what each needs.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop list",
      "  triloop compare --scenario cpu-mix/inline --runtime loop,vthread"
    })
final class ListCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin Main.Help help;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    out.println("Scenarios, for --scenario NAME or NAME/VARIANT (* runs in smoke and quick)");
    for (Scenario scenario : Catalog.scenarios()) {
      out.printf("%n  %-18s %s%n", scenario.name(), scenario.question());
      for (Variant variant : scenario.variants()) {
        String name =
            (variant.name().isEmpty() ? "" : "/" + variant.name())
                + (variant.isInQuick() ? " *" : "");
        String cores = variant.needsManyCores() ? " (needs 4 CPUs)" : "";
        out.printf(
            "    %-16s on %s%s%n", name.strip(), String.join(", ", variant.contenders()), cores);
      }
      Optional<String> unavailable = scenario.unavailable();
      if (!scenario.needs().isEmpty()) {
        out.printf("    %-16s needs %s%n", "", scenario.needs());
      }
      unavailable.ifPresent(why -> out.printf("    %-16s cannot run here: %s%n", "", why));
    }
    out.printf("%nContenders, for --runtime NAME%n%n");
    for (Contender contender : Catalog.contenders()) {
      out.printf(
          "  %-18s %s (%s style)%n", contender.id(), contender.description(), contender.style());
      if (!contender.needs().isEmpty()) {
        String here = contender.available().getAsBoolean() ? "found" : "not found";
        out.printf("  %-18s needs %s: %s%n", "", contender.needs(), here);
      }
    }
    out.flush();
  }
}
