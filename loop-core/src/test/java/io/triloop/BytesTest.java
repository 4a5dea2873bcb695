package io.triloop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class BytesTest {
  private final Bytes middle = Bytes.of("abcdef").slice(1, 5);

  @Test
  void nothingThatGoesInOrComesOutCanChangeIt() {
    byte[] source = {1, 2, 3};
    Bytes whole = Bytes.copyOf(source);
    Bytes part = Bytes.copyOf(source, 1, 2);
    Bytes buffered = Bytes.copyOf(ByteBuffer.wrap(source));
    source[1] = 9;
    whole.toByteArray()[0] = 9;
    assertThat(Bytes.concat(whole, part, buffered).hex()).isEqualTo("0102030203010203");
    assertThat(whole.asByteBuffer().isReadOnly()).isTrue();
  }

  @Test
  void aSliceSharesMemoryAndSeesOnlyItsRange() {
    assertThat(RawBytes.array(middle.slice(1))).isSameAs(RawBytes.array(middle));
    assertThat(middle.slice(1, 3).text()).isEqualTo("cd");
    assertThat(middle.get(0)).isEqualTo((byte) 'b');
    assertThat(middle.asByteBuffer().clear().remaining()).isEqualTo(4);
    assertThat(middle.slice(4).isEmpty()).isTrue();
    assertThatThrownBy(() -> middle.get(4)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> middle.slice(2, 5)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> Bytes.copyOf(new byte[2], 1, 2))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void equalityGoesByContent() {
    assertThat(middle).isEqualTo(Bytes.of("bcde")).hasSameHashCodeAs(Bytes.of("bcde"));
    assertThat(middle).isNotEqualTo(Bytes.of("bcd"));
    assertThat(Bytes.concat()).isEqualTo(Bytes.EMPTY);
  }

  @Test
  void textIsUtf8UnlessToldOtherwise() {
    assertThat(Bytes.of("é").hex()).isEqualTo("c3a9");
    assertThat(Bytes.of("é").text(ISO_8859_1)).isEqualTo("Ã©");
    assertThat(Bytes.copyOf(new byte[100]).toString()).startsWith("Bytes[100: 00").endsWith("...]");
  }
}
