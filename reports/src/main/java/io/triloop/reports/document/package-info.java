/**
 * A report as text, tables and charts, before it becomes HTML, Markdown or terminal text. Internal.
 */
@NullMarked
package io.triloop.reports.document;

import org.jspecify.annotations.NullMarked;
