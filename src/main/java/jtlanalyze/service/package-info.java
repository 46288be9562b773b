/** One service per use case. Each takes a validated request, and neither prints nor exits. */
@NullMarked
package jtlanalyze.service;

import org.jspecify.annotations.NullMarked;
