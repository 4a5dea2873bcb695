package io.triloop.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "load", hidden = true)
final class LoadCommand {}
