package io.triloop.reports.result;

import java.util.Map;

/**
 * The machine and the software, without host names, user names or home paths.
 *
 * @param os name, kernel version and architecture
 * @param cpu the processor's model
 * @param cpus how many the machine offers
 * @param serverCpus how many each server was given
 * @param disjointCpus whether the server and the load generator were kept on separate CPUs
 * @param details further facts by name: {@code commit}, {@code memory}, each library's version
 */
public record Environment(
    String os,
    String cpu,
    int cpus,
    int serverCpus,
    boolean disjointCpus,
    Map<String, String> details) {

  public Environment {
    details = Copies.ordered(details);
  }

  /** The same machine with other details. */
  public Environment withDetails(Map<String, String> other) {
    return new Environment(os, cpu, cpus, serverCpus, disjointCpus, other);
  }
}
