package io.triloop.process;

import io.triloop.Bytes;

/** How a child ended, and all that it printed. */
public record ProcessResult(int exitCode, Bytes stdout, Bytes stderr) {}
