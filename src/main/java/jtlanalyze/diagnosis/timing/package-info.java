/** Where response time is spent: in which phase of a request, and which child of a transaction. */
@NullMarked
package jtlanalyze.diagnosis.timing;

import org.jspecify.annotations.NullMarked;
