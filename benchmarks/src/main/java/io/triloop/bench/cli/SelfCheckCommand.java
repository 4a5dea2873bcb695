package io.triloop.bench.cli;

import picocli.CommandLine.Command;

@Command(name = "self-check", hidden = true)
final class SelfCheckCommand {}
