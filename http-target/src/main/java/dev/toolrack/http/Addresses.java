package dev.toolrack.http;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Tells kinds of hosts and addresses apart. Pure functions. */
final class Addresses {
  private static final Pattern ENDS_IN_NUMBER =
      Pattern.compile("(?i)([^\\[]*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern DOTTED_QUAD = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

  private static final byte[] COMPATIBLE = new byte[12];
  private static final byte[] MAPPED = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};
  private static final byte[] TRANSLATED = {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 0, 0};
  private static final byte[] NAT64 = {0, 0x64, -1, (byte) 0x9b, 0, 0, 0, 0, 0, 0, 0, 0};
  private static final byte[] SIX_TO_FOUR = {0x20, 0x02};

  private Addresses() {}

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

  /**
   * Whether the address is in 169.254/16 or fe80::/10, where clouds serve a machine's credentials.
   */
  static boolean isLinkLocal(InetAddress address) {
    byte[] four = asIpv4(address);
    return address.isLinkLocalAddress()
        || (four.length == 4 && four[0] == (byte) 169 && four[1] == (byte) 254);
  }

  /** Whether the address is this machine's, or one that the internet does not route. */
  static boolean isPrivate(InetAddress address) {
    byte[] bytes = asIpv4(address);
    int first = bytes[0] & 0xFF;
    int second = bytes[1] & 0xFF;
    if (bytes.length != 4) {
      return (first & 0xE0) != 0x20; // Only 2000::/3 is global.
    }
    return switch (first) {
      case 0, 10, 127 -> true;
      case 100 -> second >= 64 && second < 128;
      case 169 -> second == 254;
      case 172 -> second >= 16 && second < 32;
      case 192 -> second == 168 || (second == 0 && bytes[2] == 0);
      case 198 -> second == 18 || second == 19;
      default -> first >= 224;
    };
  }

  /** Whether a name is of a kind that only a private network has. */
  static boolean isPrivateName(String host) {
    return host.matches(
        "(?i)[^.]*\\.?|.*\\.(localhost|local|localdomain|internal|lan|home\\.arpa)\\.?");
  }

  /** Returns the four bytes that an IPv6 address wraps, or else the address's own. */
  private static byte[] asIpv4(InetAddress address) {
    byte[] bytes = address.getAddress();
    for (byte[] prefix : List.of(COMPATIBLE, MAPPED, TRANSLATED, NAT64, SIX_TO_FOUR)) {
      if (bytes.length == 16 && Arrays.equals(bytes, 0, prefix.length, prefix, 0, prefix.length)) {
        return Arrays.copyOfRange(bytes, prefix.length, prefix.length + 4);
      }
    }
    return bytes;
  }
}
