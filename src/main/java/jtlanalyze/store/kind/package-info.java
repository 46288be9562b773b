/** The rules that classify rows as sub-results, truncated transactions or requests. */
@NullMarked
package jtlanalyze.store.kind;

import org.jspecify.annotations.NullMarked;
