/** Tables and documents as plain text and Markdown. */
@NullMarked
package jtlanalyze.output.document;

import org.jspecify.annotations.NullMarked;
