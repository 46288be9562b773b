/** The thread pool of one use case, and the jobs that run on it. */
@NullMarked
package jtlanalyze.concurrent;

import org.jspecify.annotations.NullMarked;
