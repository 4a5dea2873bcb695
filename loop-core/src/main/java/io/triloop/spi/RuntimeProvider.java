package io.triloop.spi;

import io.triloop.AsyncRuntime;
import io.triloop.RuntimeOptions;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/** A runtime's entry in {@code META-INF/services}. */
public interface RuntimeProvider {
  String name();

  AsyncRuntime create(RuntimeOptions options);

  /** Returns the providers on the class path, by name. */
  static List<RuntimeProvider> all() {
    return ServiceLoader.load(RuntimeProvider.class, RuntimeProvider.class.getClassLoader())
        .stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(RuntimeProvider::name))
        .toList();
  }

  /** Returns the provider of that name, or throws with the valid choices. */
  static RuntimeProvider named(String name) {
    for (RuntimeProvider provider : all()) {
      if (provider.name().equalsIgnoreCase(name)) {
        return provider;
      }
    }
    throw new IllegalArgumentException(
        "unknown runtime '%s'; on the class path: %s"
            .formatted(name, String.join(", ", AsyncRuntime.names())));
  }
}
