/** What a result means: figures, ratios, verdicts and audits, free of any presentation. */
@NullMarked
package io.triloop.reports.analysis;

import org.jspecify.annotations.NullMarked;
