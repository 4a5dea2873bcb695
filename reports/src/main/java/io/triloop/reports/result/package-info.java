/**
 * The result format: raw measurements only. Ratios, intervals and verdicts are derived on reading.
 */
@NullMarked
package io.triloop.reports.result;

import org.jspecify.annotations.NullMarked;
