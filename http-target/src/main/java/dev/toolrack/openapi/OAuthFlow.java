package dev.toolrack.openapi;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way that a document gives to get a token for a secret. All of it is the document's word, so
 * check the URLs before you send a client's secret there.
 *
 * @param secret the secret's name
 * @param tokenUrl where tokens come from
 * @param authorizeUrl where each user signs in, or null for client credentials
 * @param scopes those that the imported operations ask for, in order
 * @param hosts those to which the imported tools send the token, in order
 */
public record OAuthFlow(
    String secret,
    URI tokenUrl,
    @Nullable URI authorizeUrl,
    List<String> scopes,
    List<String> hosts) {}
