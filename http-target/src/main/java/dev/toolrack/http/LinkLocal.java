package dev.toolrack.http;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Recognises link-local addresses, where clouds serve a machine's credentials. Pure functions. */
final class LinkLocal {
  private static final Pattern ENDS_IN_NUMBER =
      Pattern.compile("(?i)([^\\[]*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern DOTTED_QUAD = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

  private static final byte[] COMPATIBLE = new byte[12];
  private static final byte[] MAPPED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};
  private static final byte[] TRANSLATED = {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 0, 0};
  private static final byte[] NAT64 = {0, 0x64, -1, (byte) 0x9b, 0, 0, 0, 0, 0, 0, 0, 0};
  private static final byte[] SIX_TO_FOUR = {0x20, 0x02};

  private LinkLocal() {}

  /**
   * Whether the host is a number in any form but four plain decimal octets. The JDK, the system's
   * resolver and a proxy each read octal, hexadecimal and short forms their own way, so none of
   * them can be cleared.
   */
  static boolean isAmbiguous(String host) {
    return !DOTTED_QUAD.matcher(host).matches() && ENDS_IN_NUMBER.matcher(host).matches();
  }

  /** Whether the host is an address, which can be read without asking DNS. */
  static boolean isAddress(String host) {
    return host.startsWith("[") || DOTTED_QUAD.matcher(host).matches();
  }

  /** Whether the address is in 169.254/16 or fe80::/10, or is an IPv6 wrapping of the former. */
  static boolean covers(InetAddress address) {
    if (address.isLinkLocalAddress()) {
      return true;
    }
    byte[] bytes = address.getAddress();
    return bytes.length == 16
        && (wraps(bytes, COMPATIBLE)
            || wraps(bytes, MAPPED)
            || wraps(bytes, TRANSLATED)
            || wraps(bytes, NAT64)
            || wraps(bytes, SIX_TO_FOUR));
  }

  private static boolean wraps(byte[] address, byte[] prefix) {
    int at = prefix.length;
    return Arrays.equals(address, 0, at, prefix, 0, at)
        && address[at] == (byte) 169
        && address[at + 1] == (byte) 254;
  }
}
