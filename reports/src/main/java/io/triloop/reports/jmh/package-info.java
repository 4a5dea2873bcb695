/** Reads any project's JMH results, in JSON or CSV, and composes their report. */
@NullMarked
package io.triloop.reports.jmh;

import org.jspecify.annotations.NullMarked;
