package dev.toolrack.oauth;

/**
 * A sign-in that could not be finished, or a token that is refused. The message is written for the
 * person who tried, and holds no credential.
 */
public final class SignInException extends RuntimeException {
  SignInException(String message) {
    super(message);
  }
}
