package io.triloop.vthread;

import static com.tngtech.archunit.core.domain.JavaModifier.SYNCHRONIZED;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.triloop.fs.Fs;
import io.triloop.spi.SerialContext;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What code on virtual threads must never do, held for the adapter and all that it shares. */
class ModelRulesTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .withImportOption(location -> !location.contains("/io/triloop/loop/"))
          .importPackages("io.triloop");

  /** The JDK's I/O and waiting, and callbacks, which may do anything. */
  private static final Pattern MAY_BLOCK =
      Pattern.compile(
          "java\\.(io\\.\\w*(Stream|Reader|Writer|File)|net\\.(\\w*Socket|InetAddress)"
              + "|nio\\.(channels\\.\\w+|file\\.Files)|util\\.(concurrent\\.locks\\.\\w+|function\\.\\w*(Consumer|Supplier))"
              + "|lang\\.(Runnable|Process|System\\$Logger))\\.\\w+"
              + "|.*\\.(sleep|join|wait|await\\w*|acquire\\w*|call|apply|handle)"
              + "|java\\.util\\.concurrent\\.\\w*(Future\\.get|Queue\\.(put|take))");

  private static final Pattern CLASS = Pattern.compile("^\\w.*?(io\\.triloop[\\w.$]+)");
  private static final Pattern CALL =
      Pattern.compile("Method (?:([\\w/$]+)\\.)?(\"?[\\w<>$]+\"?):");

  private record Call(String owner, String method) {}

  @Test
  void theAdapterHasNoSelectorAndUsesNoEventLoop() {
    noClasses()
        .that()
        .resideInAPackage("io.triloop.vthread..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Selector.class, SelectionKey.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("io.triloop.loop..", "io.netty..", "reactor..")
        .check(CODE);
  }

  @Test
  void threadLocalsOnlySayWhoOwnsAThreadAndCacheNothing() {
    Stream<JavaField> threadLocals =
        CODE.stream()
            .flatMap(type -> type.getFields().stream())
            .filter(field -> field.getRawType().isAssignableTo(ThreadLocal.class));
    assertThat(threadLocals.flatMap(field -> field.getAllInvolvedRawTypes().stream()))
        .extracting(JavaClass::getName)
        .isSubsetOf(
            ThreadLocal.class.getName(), SerialContext.class.getName(), Workers.class.getName());
  }

  /** On Java 21, a virtual thread that blocks inside {@code synchronized} pins its carrier. */
  @Test
  void nothingBlocksInsideSynchronized() {
    assertThat(CODE.stream().flatMap(type -> type.getMethods().stream()))
        .filteredOn(method -> method.getModifiers().contains(SYNCHRONIZED))
        .extracting(method -> new Call(method.getOwner().getName(), method.getName()))
        .noneMatch(method -> mayBlock(method, new HashSet<>()));
    assertThat(callsInsideMonitors(CODE.stream().map(JavaClass::getName)))
        .noneMatch(call -> mayBlock(call, new HashSet<>()));
  }

  @Test
  void theRuleSeesABlockingCallInsideSynchronized() {
    assertThat(callsInsideMonitors(Stream.of(Pinning.class.getName())))
        .containsExactly(new Call(Fs.class.getName(), "readFileSync"))
        .allMatch(call -> mayBlock(call, new HashSet<>()));
  }

  private static boolean mayBlock(Call call, Set<Call> seen) {
    if (MAY_BLOCK.matcher(call.owner + "." + call.method).matches()) {
      return true;
    }
    return seen.add(call)
        && CODE.contain(call.owner)
        && CODE.get(call.owner).getCodeUnits().stream()
            .filter(code -> code.getName().equals(call.method))
            .flatMap(code -> code.getCallsFromSelf().stream())
            .filter(next -> !next.isDeclaredInLambda())
            .anyMatch(
                next -> mayBlock(new Call(next.getTargetOwner().getName(), next.getName()), seen));
  }

  // ArchUnit does not see synchronized blocks, so this reads the byte code. A block lasts until the
  // handler that javac ends it with: monitorexit, load the exception, throw.
  private static List<Call> callsInsideMonitors(Stream<String> classes) {
    StringWriter listing = new StringWriter();
    Stream<String> options = Stream.of("-c", "-p", "-cp", System.getProperty("java.class.path"));
    int exit =
        ToolProvider.findFirst("javap")
            .orElseThrow()
            .run(
                new PrintWriter(listing),
                new PrintWriter(listing),
                Stream.concat(options, classes).toArray(String[]::new));
    assertThat(exit).isZero();
    List<String> lines = listing.toString().lines().toList();
    List<Call> calls = new ArrayList<>();
    String inClass = "";
    int depth = 0;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher header = CLASS.matcher(line);
      Matcher call = CALL.matcher(line);
      if (header.find()) {
        inClass = header.group(1);
      } else if (line.endsWith("monitorenter")) {
        depth++;
      } else if (line.endsWith("monitorexit") && lines.get(i + 2).endsWith("athrow")) {
        depth--;
      } else if (depth > 0 && call.find()) {
        String owner = call.group(1) == null ? inClass : call.group(1).replace('/', '.');
        calls.add(new Call(owner, call.group(2).replace("\"", "")));
      }
    }
    return calls;
  }

  static final class Pinning {
    void readUnderLock(Fs fs, Path path) throws InterruptedException {
      Thread.sleep(1);
      synchronized (this) {
        fs.readFileSync(path);
      }
      Thread.sleep(3);
    }
  }
}
