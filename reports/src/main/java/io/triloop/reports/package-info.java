/** Reports from Triloop's and JMH's results. Start at {@link io.triloop.reports.Reports}. */
@NullMarked
package io.triloop.reports;

import org.jspecify.annotations.NullMarked;
