package dev.toolrack;

import java.util.List;

/**
 * An embedding model, with which the search finds tools by meaning as well as by words.
 * Thread-safe.
 */
@FunctionalInterface
public interface Embeddings {
  /**
   * Returns one vector for each text, in order and all of one length. It gets the names and
   * descriptions of up to 64 tools at once, each tool once, and then each query. If it throws, that
   * search goes by words alone.
   */
  List<float[]> embed(List<String> texts);
}
