/** What changed between two results, and whether it is a regression. */
@NullMarked
package io.triloop.reports.diff;

import org.jspecify.annotations.NullMarked;
