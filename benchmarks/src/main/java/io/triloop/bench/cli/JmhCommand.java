package io.triloop.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "jmh", hidden = true)
final class JmhCommand {}
