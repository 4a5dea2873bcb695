/** The command line: one class a command. */
@NullMarked
package io.triloop.bench.cli;

import org.jspecify.annotations.NullMarked;
