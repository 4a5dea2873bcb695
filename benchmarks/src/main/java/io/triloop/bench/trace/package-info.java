/** Records a program's run on the event loop, and writes the page that plays it back. */
@NullMarked
package io.triloop.bench.trace;

import org.jspecify.annotations.NullMarked;
