package dev.toolrack.providers;

import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import java.util.ArrayList;
import java.util.List;

/** Counts the files of one turn against Bedrock's limits for a message, which are the lowest. */
final class AttachmentQuota {
  private int imagesLeft = 20;
  private int pdfsLeft = 5;

  /** Returns a result's files for which there is room. Its text has a stand-in for every file. */
  List<Attachment> take(ToolResult result) {
    List<Attachment> taken = new ArrayList<>();
    for (Content part : result.content()) {
      Attachment.of(part).filter(this::admit).ifPresent(taken::add);
    }
    return taken;
  }

  private boolean admit(Attachment file) {
    return (file.isPdf() ? pdfsLeft-- : imagesLeft--) > 0;
  }
}
