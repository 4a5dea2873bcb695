package io.triloop.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "list", hidden = true)
final class ListCommand {}
