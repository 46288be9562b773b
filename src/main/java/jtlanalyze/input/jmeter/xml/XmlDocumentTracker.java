package jtlanalyze.input.jmeter.xml;

/** Detects documents without a closing root tag. An appended file has several documents. */
final class XmlDocumentTracker {
  private enum State {
    CLOSED,
    DECLARED,
    OPEN
  }

  private State state = State.CLOSED;
  private boolean hasUnclosedEarlierDocument;

  void onDeclaration() {
    hasUnclosedEarlierDocument |= state != State.CLOSED;
    state = State.DECLARED;
  }

  void onRootStartTag() {
    hasUnclosedEarlierDocument |= state == State.OPEN;
    state = State.OPEN;
  }

  /** A sample after the closing tag reopens the document. */
  void onSample() {
    state = State.OPEN;
  }

  void onRootEndTag() {
    state = State.CLOSED;
  }

  boolean isDocumentOpen() {
    return state != State.CLOSED;
  }

  boolean hasUnclosedEarlierDocument() {
    return hasUnclosedEarlierDocument;
  }
}
