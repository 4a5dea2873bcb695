/** Means, ratios, their t intervals, and the rule that turns an interval into a verdict. */
@NullMarked
package io.triloop.reports.stats;

import org.jspecify.annotations.NullMarked;
