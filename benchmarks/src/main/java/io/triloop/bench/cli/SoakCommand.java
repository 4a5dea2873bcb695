package io.triloop.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "soak", hidden = true)
final class SoakCommand {}
