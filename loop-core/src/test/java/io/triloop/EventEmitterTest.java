package io.triloop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.EventEmitter.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class EventEmitterTest {
  private static final Event<String> LINE = new Event<>("line");

  private final EventEmitter emitter = new EventEmitter();
  private final List<String> seen = new ArrayList<>();

  @Test
  void listenersRunInOrderBeforeEmitReturns() {
    assertThat(emitter.emit(LINE, "unheard")).isFalse();
    emitter.on(LINE, line -> seen.add("first " + line));
    emitter.on(LINE, line -> seen.add("second " + line));
    emitter.on(new Event<String>("line"), seen::add);
    assertThat(emitter.emit(LINE, "a")).isTrue();
    assertThat(seen).containsExactly("first a", "second a");
  }

  @Test
  void aOnceListenerRunsOnceEvenInANestedEmit() {
    emitter.once(LINE, line -> emitter.emit(LINE, "nested"));
    emitter.once(LINE, seen::add);
    emitter.emit(LINE, "outer");
    emitter.emit(LINE, "later");
    assertThat(seen).containsExactly("nested");
    assertThat(emitter.listenerCount(LINE)).isZero();
  }

  @Test
  void offRemovesTheLatestOfEqualListeners() {
    Consumer<String> twice = seen::add;
    emitter.on(LINE, twice);
    emitter.on(LINE, line -> seen.add("between"));
    emitter.once(LINE, twice);
    emitter.off(LINE, twice);
    emitter.emit(LINE, "a");
    assertThat(seen).containsExactly("a", "between");
    emitter.removeAllListeners(LINE);
    assertThat(emitter.emit(LINE, "b")).isFalse();
  }

  @Test
  void changesDuringAnEmitApplyToTheNext() {
    Registration[] second = new Registration[1];
    emitter.once(
        LINE,
        line -> {
          second[0].cancel();
          emitter.on(LINE, next -> seen.add("added " + next));
        });
    second[0] = emitter.on(LINE, line -> seen.add("removed " + line));
    emitter.emit(LINE, "a");
    emitter.emit(LINE, "b");
    assertThat(seen).containsExactly("removed a", "added b");
  }

  @Test
  void anErrorThrowsOnlyWhenNobodyListens() {
    RuntimeException boom = new IllegalStateException("boom");
    assertThatThrownBy(() -> emitter.emit(EventEmitter.ERROR, boom)).isSameAs(boom);
    assertThatThrownBy(() -> emitter.emit(EventEmitter.ERROR, new IOException()))
        .hasCauseInstanceOf(IOException.class);
    emitter.on(EventEmitter.ERROR, error -> seen.add(error.getMessage()));
    emitter.emit(EventEmitter.ERROR, boom);
    assertThat(seen).containsExactly("boom");
  }

  @Test
  void whatAListenerThrowsReachesTheCaller() {
    emitter.on(LINE, line -> seen.add(Integer.valueOf(line).toString()));
    emitter.on(LINE, seen::add);
    assertThatThrownBy(() -> emitter.emit(LINE, "x")).isInstanceOf(NumberFormatException.class);
    assertThat(seen).isEmpty();
  }
}
