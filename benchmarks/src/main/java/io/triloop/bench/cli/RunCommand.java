package io.triloop.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "run", hidden = true)
final class RunCommand {}
