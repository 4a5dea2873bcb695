package io.triloop.contract;

import static io.triloop.contract.IoFixtures.all;
import static io.triloop.contract.IoFixtures.assertNoneOpenIn;
import static io.triloop.contract.IoFixtures.noise;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.fs.Fs;
import io.triloop.stream.ReadStream;
import io.triloop.stream.WriteStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileStreamContractTest extends Contract {
  private static final Bytes DATA = noise(1_000_000);

  @TempDir Path dir;
  private Path in;
  private Path out;
  private Fs fs;

  @BeforeEach
  void writeAFile() {
    fs = runtime.fs();
    in = dir.resolve("in");
    out = dir.resolve("out");
    fs.writeFileSync(in, DATA);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_536, 65_537, 1_000_000})
  void aFileIsPipedToAFile(int size) {
    fs.writeFileSync(in, DATA.slice(0, size));
    ReadStream<Bytes> source = fs.createReadStream(in);
    assertThat(source.length().await()).hasValue(size);
    source.pipe(fs.createWriteStream(out)).await();
    assertThat(IoFixtures.descriptors(dir)).isZero();
    assertThat(out).hasSameBinaryContentAs(in);
  }

  @Test
  void blockingCodePipesAFileToAFile() {
    runtime
        .spawn(
            () -> {
              fs.createReadStream(in).pipeSync(fs.createWriteStream(out));
              return true;
            })
        .await();
    assertThat(out).hasSameBinaryContentAs(in);
    assertNoneOpenIn(dir);
  }

  @ParameterizedTest
  @CsvSource({"5,10", "7,7", "100,500000", "999990,2000000", "3000000,4000000"})
  void aRangeIsCutToTheFile(int start, int end) {
    Bytes expected = DATA.slice(Math.min(start, DATA.length()), Math.min(end, DATA.length()));
    ReadStream<Bytes> source = fs.createReadStream(in, start, end);
    assertThat(source.length().await()).hasValue(expected.length());
    assertThat(all(runtime, source).await()).isEqualTo(expected);
  }

  @Test
  void manySmallWritesArriveInOrder() {
    IoFixtures.inChunks(runtime, DATA, 37).pipe(fs.createWriteStream(out)).await();
    assertThat(out).hasSameBinaryContentAs(in);
  }

  @Test
  void optionsAppendOrRefuseToReplace() {
    for (String part : new String[] {"a", "b"}) {
      runtime.streams().from(Bytes.of(part)).pipe(fs.createWriteStream(out, APPEND)).await();
    }
    assertRejects(fs.createWriteStream(out, CREATE_NEW).write(DATA), "EEXIST");
    assertThat(out).hasContent("ab");
  }

  @Test
  void aMissingSourceLeavesTheDestinationAlone() {
    assertThat(assertRejects(fs.createReadStream(out).pipe(fs.createWriteStream(in)), "ENOENT"))
        .hasMessageContaining(out.toString());
    assertThat(in).hasSize(DATA.length());
    assertRejects(fs.createReadStream(out).length(), "ENOENT");
    assertRejects(fs.createReadStream(dir).length(), "EISDIR");
    assertNoneOpenIn(dir);
  }

  @Test
  void aFullDiskFailsThePipeAndClosesTheSource() {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full), "needs /dev/full");
    assertRejects(fs.createReadStream(in).pipe(fs.createWriteStream(full)), "ENOSPC");
    assertNoneOpenIn(dir);
    assertNoneOpenIn(full);
  }

  @Test
  void aStreamGivesTheLengthThatItPromisedOrFails() {
    ReadStream<Bytes> growing = fs.createReadStream(in);
    ReadStream<Bytes> shrinking = fs.createReadStream(in);
    growing.length().await();
    shrinking.length().await();
    fs.appendFileSync(in, DATA);
    assertThat(all(runtime, growing).await()).isEqualTo(DATA);
    fs.writeFileSync(in, Bytes.EMPTY);
    assertThat(assertRejects(all(runtime, shrinking), "EIO")).hasMessageContaining("shrank");
    assertNoneOpenIn(dir);
  }

  @Test
  void anAbortAtAnyMomentClosesBothFiles() {
    for (int round = 0; round < 50; round++) {
      AbortController stop = new AbortController();
      Promise<Void> pipe =
          runtime
              .streams()
              .pipeline(fs.createReadStream(in), fs.createWriteStream(out), stop.signal());
      for (int trip = 0; trip < round % 5; trip++) {
        fs.stat(in).await();
      }
      stop.abort();
      pipe.catchError(aborted -> null).await();
    }
    assertNoneOpenIn(dir);
  }

  @Test
  void aNamedPipeIsReadAsItIsWrittenAndCanBeGivenUp() {
    Path fifo = dir.resolve("fifo");
    assumeTrue(Files.exists(Path.of("/usr/bin/mkfifo")), "needs mkfifo");
    runtime.processes().runSync("mkfifo", fifo.toString());
    ReadStream<Bytes> source = fs.createReadStream(fifo);
    Promise<Bytes> first = source.read();
    WriteStream<Bytes> writer = fs.createWriteStream(fifo);
    writer.writeSync(Bytes.of("x"));
    assertThat(first.await()).isEqualTo(Bytes.of("x"));
    Promise<Bytes> blocked = source.read();
    IoFixtures.letItRun(runtime);
    source.close();
    assertRejects(blocked, "ERR_STREAM_DESTROYED");
    writer.close();
    assertNoneOpenIn(dir);
  }

  @Test
  void anOpenStreamDoesNotKeepTheRuntimeAlive() {
    runtime.run(
        () -> {
          WriteStream<Bytes> log = fs.createWriteStream(out);
          log.write(Bytes.of("one "));
          log.write(Bytes.of("two"));
        });
    assertThat(out).hasContent("one two");
  }
}
