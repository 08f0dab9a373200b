package dev.toolrack.mcp.wire;

/** How Toolrack names itself to the other side. */
public final class Product {
  public static final String NAME = "toolrack";
  public static final String VERSION = "0.2.0";

  private Product() {}
}
