/** PostgreSQL for the {@code database} scenario: where it is, its schema, and the drivers. */
@NullMarked
package io.triloop.bench.database;

import org.jspecify.annotations.NullMarked;
