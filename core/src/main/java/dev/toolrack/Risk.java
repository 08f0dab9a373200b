package dev.toolrack;

/** A reason to refuse a connector, which the host can accept in {@link Connectors#register}. */
public enum Risk {
  /**
   * It removes a tool that a toolset names or overrides, or takes the place of a connector from
   * another {@linkplain Connector#withSource source}.
   */
  REMOVAL,

  /**
   * It drops a required approval, or may offer a guarded or disabled tool under another name. To
   * move the guard safely, disable the connector, register it, guard the new name and enable it
   * again.
   */
  LOST_GUARD,

  /**
   * Its {@linkplain Connector#untrusted() author} sends a secret that is not bound to hosts
   * somewhere that the secret has not gone before.
   */
  NEW_HOST
}
