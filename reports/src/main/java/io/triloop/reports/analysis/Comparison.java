package io.triloop.reports.analysis;

import io.triloop.reports.result.Contender;
import io.triloop.reports.stats.Estimate;
import io.triloop.reports.stats.Verdict;

/**
 * A figure held against another contender's.
 *
 * @param ratio this figure over the other's; unknown where one of them is zero
 */
public record Comparison(Contender versus, Estimate ratio, Verdict verdict) {}
