package dev.toolrack.openapi;

/**
 * The files in and below a document's folder, which are all that its references may reach. Each
 * method throws {@link UnusableException} with words that go on from "the reference".
 */
interface Folder {
  /** Returns the one spelling of a file's address: a relative URL that starts in this folder. */
  String locate(String address);

  /** Reads a located file. It may stop once it has more than {@code maxBytes}. */
  byte[] read(String located, int maxBytes);

  /** Returns a folder in which no file can be reached, for this reason. */
  static Folder closed(String reason) {
    return new Folder() {
      @Override
      public String locate(String address) {
        throw new UnusableException(
            Documents.isRemote(address) ? "is remote, and is never fetched" : reason);
      }

      @Override
      public byte[] read(String located, int maxBytes) {
        throw new UnusableException(reason);
      }
    };
  }
}
