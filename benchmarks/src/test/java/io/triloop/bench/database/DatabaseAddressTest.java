package io.triloop.bench.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.bench.input.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseAddressTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://ann:p%40ss+1@db.example:5432/shop",
        " postgres://ann:p@ss+1@db.example/shop?sslmode=prefer\n",
        "jdbc:postgresql://db.example/shop?user=ann&password=p@ss+1",
        "r2dbc:PostgreSQL://ann@db.example/shop?password=p%40ss%2B1"
      })
  void readsTheFormsThatPeopleUse(String url) {
    assertThat(DatabaseAddress.parse(url, "other"))
        .isEqualTo(new DatabaseAddress("db.example", 5432, "shop", "ann", "p@ss+1", "prefer"));
  }

  @Test
  void fillsInWhatIsLeftOut() {
    assertThat(DatabaseAddress.parse("postgresql://ann@[::1]:6000", "fallback"))
        .isEqualTo(new DatabaseAddress("[::1]", 6000, "ann", "ann", "fallback", "prefer"));
  }

  @Test
  void survivesTheTripToAServerAndPrintsNoPassword() {
    var address = new DatabaseAddress("localhost", 1, "a/b c", "x:y", "hunter2 /?&%+é", "require");
    assertThat(DatabaseAddress.parse(address.url(), "")).isEqualTo(address);
    assertThat(address.toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://ann:hunter2@db/shop",
        "postgresql://ann:hunter2/x@db/shop",
        "postgresql://ann:hunter2%@db/shop",
        "postgresql://ann:hunter2@db:99999/shop",
        "postgresql://db/shop?password=hunter2",
        "postgresql://ann@db/shop?password=a&hunter2",
        "postgresql://ann@db/shop?sslmode=hunter2"
      })
  void refusesWithoutQuoting(String url) {
    assertThatThrownBy(() -> DatabaseAddress.parse(url, ""))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("--db-url")
        .hasMessageNotContaining("hunter2");
  }
}
