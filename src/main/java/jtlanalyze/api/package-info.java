/**
 * The public API, starting at {@link jtlanalyze.api.JtlAnalyzer}. All other packages are internal
 * and change without notice.
 */
@NullMarked
package jtlanalyze.api;

import org.jspecify.annotations.NullMarked;
