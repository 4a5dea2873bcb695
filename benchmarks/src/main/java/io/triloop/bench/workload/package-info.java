/** A user's own workload or application: the file that describes it, and how it is measured. */
@NullMarked
package io.triloop.bench.workload;

import org.jspecify.annotations.NullMarked;
