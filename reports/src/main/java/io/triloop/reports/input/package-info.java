/** What every kind of input file shares: limits, telling the kinds apart, and errors. Internal. */
@NullMarked
package io.triloop.reports.input;

import org.jspecify.annotations.NullMarked;
