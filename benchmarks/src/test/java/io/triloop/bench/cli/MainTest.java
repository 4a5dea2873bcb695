package io.triloop.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MainTest {
  @Test
  void noArgumentsShowTheHelp() {
    Cli cli = Cli.run();
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains("Usage: triloop", "Examples:");
  }

  @Test
  void anUnknownCommandOrOptionGetsOneLineWithTheChoices() {
    Cli command = Cli.run("race");
    assertThat(command.exit()).isEqualTo(2);
    assertThat(command.err()).hasLineCount(1).contains("unknown command 'race'; choose from:");
    Cli option = Cli.run("--fast");
    assertThat(option.exit()).isEqualTo(2);
    assertThat(option.err()).hasLineCount(1).contains("unknown option '--fast'", "--help");
  }
}
