package io.triloop.contract;

import static io.triloop.contract.IoFixtures.assertNoneOpenIn;
import static io.triloop.contract.IoFixtures.noise;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.fs.FileHandle;
import io.triloop.fs.Fs;
import java.io.RandomAccessFile;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FsContractTest extends Contract {
  @TempDir Path dir;
  private Path file;
  private Fs fs;

  @BeforeEach
  void writeAFile() throws Exception {
    file = Files.writeString(dir.resolve("file"), "hello");
    fs = runtime.fs();
  }

  private static void assertFails(Promise<?> call, String code, Path named) {
    assertThat(assertRejects(call, code)).hasMessageContaining("'" + named + "'");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4096, 131_072, 1_000_003})
  void whatIsWrittenIsRead(int size) throws Exception {
    Bytes data = noise(size + 2).slice(1, size + 1);
    fs.writeFile(file, data).await();
    assertThat(Bytes.copyOf(Files.readAllBytes(file))).isEqualTo(data);
    fs.appendFile(file, data).await();
    assertThat(fs.readFile(file).await()).isEqualTo(Bytes.concat(data, data));
  }

  @Test
  void aFileWithNoStatedSizeIsReadToItsEnd() {
    Path status = Path.of("/proc/self/status");
    assumeTrue(Files.exists(status), "needs /proc");
    assertThat(fs.readFile(status).await().text()).startsWith("Name:").endsWith("\n");
    assertThat(fs.createReadStream(status).length().await()).isEmpty();
    assertThat(IoFixtures.all(runtime, fs.createReadStream(status)).await().text())
        .startsWith("Name:");
  }

  @Test
  void aFileTooLargeForMemoryIsRefusedAtOnce() throws Exception {
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(1L << 31);
    }
    assertFails(fs.readFile(file), "ERR_FS_FILE_TOO_LARGE", file);
    assertNoneOpenIn(dir);
  }

  @Test
  void directoriesAreMadeListedAndRemoved() {
    Path deep = dir.resolve("a/b/c");
    fs.mkdirRecursive(deep).await();
    fs.mkdirRecursive(deep).await();
    fs.mkdir(dir.resolve("z")).await();
    fs.copyFile(file, deep.resolve("copy")).await();
    fs.rename(file, dir.resolve("moved")).await();
    assertThat(fs.readdir(dir).await()).containsExactly("a", "moved", "z");
    assertThat(fs.stat(deep.resolve("copy")).await().size()).isEqualTo(5);
    assertThat(fs.stat(deep).await().isDirectory()).isTrue();
    fs.rm(dir.resolve("z")).await();
    fs.rmRecursive(dir.resolve("a")).await();
    fs.rmRecursive(dir.resolve("a")).await();
    assertThat(fs.readdir(dir).await()).containsExactly("moved");
  }

  @Test
  void theBlockingFormsDoTheSameInsideACallback() {
    Path copy = dir.resolve("a/b/copy");
    String text =
        inRoot(
            () -> {
              fs.mkdirRecursiveSync(copy.getParent());
              fs.mkdirSync(dir.resolve("z"));
              fs.writeFileSync(file, Bytes.of("one"));
              fs.appendFileSync(file, Bytes.of("two"));
              fs.copyFileSync(file, copy);
              fs.rmSync(file);
              fs.renameSync(copy, file);
              fs.rmRecursiveSync(dir.resolve("a"));
              return Promise.resolve(
                  fs.readFileSync(fs.realpathSync(file)).text()
                      + fs.statSync(file).size()
                      + fs.readdirSync(dir));
            });
    assertThat(text).isEqualTo("onetwo6[file, z]");
    assertThatThrownBy(() -> fs.readFileSync(copy)).hasMessageStartingWith("ENOENT");
  }

  @Test
  void errorsHaveNodesCodesNameThePathAndLeakNothing() throws Exception {
    Path missing = dir.resolve("permission denied");
    assertFails(fs.readFile(missing), "ENOENT", missing);
    assertFails(fs.stat(missing), "ENOENT", missing);
    assertFails(fs.open(missing), "ENOENT", missing);
    assertFails(fs.rm(missing), "ENOENT", missing);
    assertFails(fs.rename(missing, file), "ENOENT", missing);
    assertFails(fs.copyFile(missing, file), "ENOENT", missing);
    assertFails(fs.mkdir(missing.resolve("x")), "ENOENT", missing.resolve("x"));
    assertFails(fs.readFile(dir), "EISDIR", dir);
    assertFails(fs.writeFile(dir, Bytes.EMPTY), "EISDIR", dir);
    assertFails(fs.copyFile(dir, missing), "EISDIR", dir);
    assertFails(fs.copyFile(file, dir), "EISDIR", dir);
    assertFails(fs.readdir(file), "ENOTDIR", file);
    assertFails(fs.readFile(file.resolve("x")), "ENOTDIR", file.resolve("x"));
    assertFails(fs.mkdir(file), "EEXIST", file);
    assertFails(fs.open(file, WRITE, CREATE_NEW), "EEXIST", file);
    assertFails(fs.rm(dir), "ENOTEMPTY", dir);
    Path loop = Files.createSymbolicLink(missing, missing);
    assertFails(fs.readFile(loop), "ELOOP", loop);
    assertThat(file).hasContent("hello");
    assertNoneOpenIn(dir);
  }

  @Test
  void linksAreFollowedExceptByRemoval() throws Exception {
    Path tree = Files.createDirectory(dir.resolve("tree"));
    Files.createSymbolicLink(tree.resolve("up"), dir);
    Path link = Files.createSymbolicLink(tree.resolve("link"), file);
    assertThat(fs.stat(link).await().isRegularFile()).isTrue();
    assertThat(fs.stat(link, NOFOLLOW_LINKS).await().isSymbolicLink()).isTrue();
    assertThat(fs.realpath(link).await()).isEqualTo(file.toRealPath());
    fs.copyFile(file, link).await();
    assertThat(link).isSymbolicLink();
    fs.rmRecursive(tree).await();
    assertThat(tree).doesNotExist();
    assertThat(file).hasContent("hello");
  }

  @Test
  void aCopyOfASecretStaysSecret() throws Exception {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(file, ownerOnly);
    fs.copyFile(file, dir.resolve("copy")).await();
    assertThat(Files.getPosixFilePermissions(dir.resolve("copy"))).isEqualTo(ownerOnly);
  }

  @Test
  void aHandleReadsAndWritesAtPositions() {
    FileHandle open = fs.open(file, READ, WRITE).await();
    open.write(7, Bytes.of("!")).await();
    open.writeSync(0, Bytes.of("J"));
    open.sync().await();
    assertThat(open.read(0, Integer.MAX_VALUE).await().text()).isEqualTo("Jello\0\0!");
    assertThat(open.readSync(1, 2).text()).isEqualTo("el");
    assertThat(open.read(100, 10).await()).isEqualTo(Bytes.EMPTY);
    open.truncate(4).await();
    assertThat(open.size().await()).isEqualTo(4);
    open.truncateSync(0);
    assertThat(open.readSync(0, Integer.MAX_VALUE)).isEqualTo(Bytes.EMPTY);
    open.close().await();
    open.close().await();
    assertThat(IoFixtures.descriptors(dir)).isZero();
    assertFails(open.read(0, 1), "EBADF", file);
    assertFails(fs.openSync(file).write(0, Bytes.of("x")), "EBADF", file);
  }

  @Test
  void closingAHandleLetsEarlierWritesFinish() {
    FileHandle open = fs.openSync(dir.resolve("out"), WRITE, CREATE);
    Bytes data = noise(200);
    List<Promise<Void>> calls = new ArrayList<>();
    for (int i = 0; i < data.length(); i++) {
      calls.add(open.write(i, data.slice(i, i + 1)));
    }
    calls.add(open.close());
    Promise.all(calls).await();
    assertThat(fs.readFileSync(dir.resolve("out"))).isEqualTo(data);
  }

  @Test
  void anAbortedCallChangesNothing() {
    AbortController stop = new AbortController();
    stop.abort();
    assertRejects(fs.writeFile(file, Bytes.EMPTY, stop.signal()), "ABORT_ERR");
    assertRejects(fs.readFile(file, stop.signal()), "ABORT_ERR");
    assertThat(file).hasContent("hello");
  }

  @Test
  void anAbortThatRacesAnOpenLeaksNothing() {
    for (int round = 0; round < 200; round++) {
      AbortController stop = new AbortController();
      Promise<FileHandle> opening = fs.open(file, stop.signal());
      runtime.timers().setImmediate(stop::abort);
      opening.thenCompose(FileHandle::close).catchError(aborted -> null).await();
    }
    assertNoneOpenIn(dir);
  }

  @Test
  void closingTheRuntimeClosesItsFiles() {
    fs.writeFileSync(file, noise(200_000));
    fs.open(file).await();
    fs.createReadStream(file).readSync();
    fs.createWriteStream(dir.resolve("out")).writeSync(Bytes.of("x"));
    assertThat(IoFixtures.descriptors(dir)).isEqualTo(3);
    runtime.close();
    assertThat(IoFixtures.descriptors(dir)).isZero();
  }

  @Test
  void largeBuffersLeaveNoLargeDirectBufferBehind() {
    BufferPoolMXBean direct =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findAny()
            .orElseThrow();
    Bytes large = Bytes.copyOf(new byte[16 << 20]);
    long before = direct.getTotalCapacity();
    fs.writeFile(file, large).await();
    assertThat(fs.readFile(file).await().length()).isEqualTo(large.length());
    FileHandle open = fs.open(file, READ, WRITE).await();
    open.writeSync(0, open.read(0, large.length()).await());
    runtime.streams().from(large).pipe(fs.createWriteStream(file)).await();
    assertThat(direct.getTotalCapacity() - before).isLessThan(large.length() / 4);
  }
}
