/** Secrets that are OAuth clients. Start at {@link dev.toolrack.oauth.OAuth}. */
@NullMarked
package dev.toolrack.oauth;

import org.jspecify.annotations.NullMarked;
