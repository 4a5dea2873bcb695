/** Composes the report of a comparison from its analysis. Internal. */
@NullMarked
package io.triloop.reports.comparison;

import org.jspecify.annotations.NullMarked;
