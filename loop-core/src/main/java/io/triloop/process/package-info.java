/** Child processes. */
@NullMarked
package io.triloop.process;

import org.jspecify.annotations.NullMarked;
