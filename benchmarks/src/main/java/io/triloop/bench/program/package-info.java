/** Single-file programs, compiled in memory and run in this JVM. */
@NullMarked
package io.triloop.bench.program;

import org.jspecify.annotations.NullMarked;
