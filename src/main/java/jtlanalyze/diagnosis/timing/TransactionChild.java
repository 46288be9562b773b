package jtlanalyze.diagnosis.timing;

import jtlanalyze.model.LabelKey;

/**
 * A request or nested transaction that runs directly within a transaction.
 *
 * @param sharePercent its share of the transaction's total elapsed time; the shares add up to less
 *     than 100 if that time includes timers
 * @param failureCount its failures within this transaction
 */
public record TransactionChild(
    LabelKey label, double countPerTransaction, double sharePercent, long failureCount) {}
