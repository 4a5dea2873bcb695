/** The JMH suites. Each runs one job on the three runtimes and on its native baselines. */
@NullMarked
package io.triloop.bench.jmh;

import org.jspecify.annotations.NullMarked;
