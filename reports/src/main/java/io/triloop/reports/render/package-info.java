/** Writes a document as HTML, Markdown or terminal text, and figures as CSV. Internal. */
@NullMarked
package io.triloop.reports.render;

import org.jspecify.annotations.NullMarked;
