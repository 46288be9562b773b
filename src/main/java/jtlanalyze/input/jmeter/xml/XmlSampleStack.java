package jtlanalyze.input.jmeter.xml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jtlanalyze.model.SampleField;
import jtlanalyze.model.SampleRole;
import org.jspecify.annotations.Nullable;

/**
 * The open sample elements. It determines which samples are sub-results, and passes closed samples
 * to {@code batchDecoder} in file order.
 *
 * <p>A nested sample that is not indented may instead follow a sample whose end tag is missing. It
 * is therefore pending until its ancestors are closed, and becomes top-level if they never are.
 */
final class XmlSampleStack {
  private static final int MAX_TRANSACTION_LABELS = 250_000;
  private static final int MAX_PENDING_SAMPLES = 50_000;
  private static final int MAX_PENDING_CHARS = 16 << 20;

  private record PendingSample(XmlSample sample, XmlSample parent) {}

  private final XmlBatchDecoder batchDecoder;
  private final Deque<XmlSample> openSamples = new ArrayDeque<>();
  private final List<PendingSample> pendingSamples = new ArrayList<>();
  private final Set<String> transactionLabels = new HashSet<>();
  private long pendingCharCount;

  XmlSampleStack(XmlBatchDecoder batchDecoder) {
    this.batchDecoder = batchDecoder;
  }

  @Nullable XmlSample getInnermostSample() {
    return openSamples.peekFirst();
  }

  @Nullable XmlSample getOutermostSample() {
    return openSamples.peekLast();
  }

  /** Returns whether so many samples are pending that their parent must be unclosed. */
  boolean exceedsPendingLimit() {
    return pendingSamples.size() > MAX_PENDING_SAMPLES || pendingCharCount > MAX_PENDING_CHARS;
  }

  boolean hasTransactionLabels(Set<String> labels) {
    return transactionLabels.containsAll(labels);
  }

  void addTransactionLabels(Set<String> labels) {
    labels.forEach(this::addTransactionLabel);
  }

  void openSample(XmlSample sample) {
    openSamples.push(sample);
  }

  void closeSample() {
    XmlSample sample = openSamples.pop();
    XmlSample parent = openSamples.peek();
    if (sample.isPluginSample()) {
      if (parent != null && !sample.hasField(SampleField.ELAPSED)) {
        // Another object of the plugin, such as an assertion result.
        parent.setIfEmpty(
            SampleField.FAILURE_MESSAGE, sample.getValue(SampleField.FAILURE_MESSAGE));
        return;
      }
      // XStream writes every primitive field, so a sample without this one is malformed.
      sample.setIfEmpty(SampleField.SUCCESS, "");
    }
    if (parent == null) {
      flushPendingSamples();
      batchDecoder.add(sample);
      return;
    }
    inheritThreadName(sample);
    sample.setNestedInRequest(isRequest(parent));
    if (sample.startsSegment() || !pendingSamples.isEmpty()) {
      pendingSamples.add(new PendingSample(sample, parent));
      pendingCharCount += sample.getCharCount();
    } else {
      batchDecoder.add(sample);
    }
  }

  /** Discards the open samples after a parse error. Returns the number of top-level ones. */
  int discardOpenSamples() {
    for (PendingSample pending : pendingSamples) {
      if (pending.sample.startsSegment() && openSamples.contains(pending.parent)) {
        pending.sample.setNestedInRequest(false);
      }
    }
    flushPendingSamples();
    int topLevelCount = (int) openSamples.stream().filter(XmlSample::startsSegment).count();
    openSamples.clear();
    return topLevelCount;
  }

  private void flushPendingSamples() {
    for (PendingSample pending : pendingSamples) {
      batchDecoder.add(pending.sample);
    }
    pendingSamples.clear();
    pendingCharCount = 0;
  }

  private void inheritThreadName(XmlSample sample) {
    for (XmlSample ancestor : openSamples) {
      if (ancestor.hasField(SampleField.THREAD_NAME)) {
        sample.setIfEmpty(SampleField.THREAD_NAME, ancestor.getValue(SampleField.THREAD_NAME));
      }
    }
  }

  private void addTransactionLabel(String label) {
    if (transactionLabels.size() < MAX_TRANSACTION_LABELS) {
      transactionLabels.add(label);
    }
  }

  /**
   * Returns whether {@code parent} is a request. An interrupted transaction lacks the transaction
   * message, so it is recognized by {@code transactionLabels}.
   */
  private boolean isRequest(XmlSample parent) {
    SampleRole role = parent.detectRole();
    if (role.isTransaction()) {
      addTransactionLabel(parent.getValue(SampleField.LABEL));
    }
    return !role.isTransaction()
        && !(role.hasNoMetadata()
            && transactionLabels.contains(parent.getValue(SampleField.LABEL)));
  }
}
