package dev.toolrack.mcp.memory;

/** A request's whole body, and its part of the budget, which the receiver must release. */
public final class ReceivedBody {
  private final byte[] bytes;
  private final ByteBudget.Claim claim;

  private ReceivedBody(byte[] bytes, ByteBudget.Claim claim) {
    this.bytes = bytes;
    this.claim = claim;
  }

  /**
   * Raises a claim to what the bytes count for once parsed. If it throws, it releases the claim.
   */
  static ReceivedBody admit(byte[] bytes, ByteBudget.Claim claim) {
    try {
      if (!claim.growTo(BodyWeight.of(bytes, bytes.length))) {
        throw BodyException.noRoom();
      }
      return new ReceivedBody(bytes, claim);
    } catch (BodyException e) {
      claim.release();
      throw e;
    }
  }

  /** Returns the bytes themselves, not a copy. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns the claim, to hold for as long as the bytes or anything parsed from them. */
  public ByteBudget.Claim claim() {
    return claim;
  }
}
