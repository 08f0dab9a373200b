package dev.toolrack.schema.regex;

import dev.toolrack.schema.cost.TooCostlyException;

/** Text that may be read only so many times: the one way to stop the JDK's regex engine. */
final class MeteredText implements CharSequence {
  private final String text;
  private long readsLeft;

  MeteredText(String text, long reads) {
    this.text = text;
    this.readsLeft = reads;
  }

  long readsLeft() {
    return readsLeft;
  }

  @Override
  public char charAt(int index) {
    if (--readsLeft < 0) {
      throw new TooCostlyException();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
