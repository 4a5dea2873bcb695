package io.triloop.bench.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.trace.Trace.Kind;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Passes a program's output on, and records each line of it. */
final class OutputTap extends OutputStream {
  /** A longer line is recorded in parts, so that the limit on events bounds the page's size. */
  private static final int LONGEST_LINE = 1000;

  private final PrintStream console;
  private final Recording recording;
  private final Kind kind;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  OutputTap(PrintStream console, Recording recording, Kind kind) {
    this.console = console;
    this.recording = recording;
    this.kind = kind;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    console.write(bytes, offset, length);
    for (int i = offset; i < offset + length && !recording.isOver(); i++) {
      boolean beginsCharacter = (bytes[i] & 0xC0) != 0x80;
      if (bytes[i] == '\n' || (line.size() >= LONGEST_LINE && beginsCharacter)) {
        recordLine();
      }
      if (bytes[i] != '\n' && bytes[i] != '\r') {
        line.write(bytes[i]);
      }
    }
  }

  private void recordLine() {
    Recording.Call call = recording.caller();
    recording.add(kind, null, null, call == null ? 0L : call.line(), line.toString(UTF_8));
    line.reset();
  }

  @Override
  public void flush() {
    console.flush();
  }

  /** Records a last line that has no end. */
  @Override
  public synchronized void close() {
    if (line.size() > 0) {
      recordLine();
    }
  }
}
