package dev.toolrack.oauth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Has Nimbus check a JWT's signature and times against an issuer's keys, which it caches. */
final class TokenChecks {
  private static final long KEYS_LIFE = Duration.ofMinutes(5).toMillis();
  private static final long LONGEST_OUTAGE = Duration.ofHours(1).toMillis();

  /** Anyone can send a token with an unknown key. In this time, two of them cause a fetch. */
  private static final long BETWEEN_FETCHES = Duration.ofSeconds(10).toMillis();

  private final IssuerDocuments documents;
  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

  TokenChecks(IssuerDocuments documents) {
    this.documents = documents;
    Set<JWSAlgorithm> withPublicKeys = new HashSet<>(JWSAlgorithm.Family.RSA);
    withPublicKeys.addAll(List.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
    processor.setJWSKeySelector(
        new JWSVerificationKeySelector<>(
            withPublicKeys,
            JWKSourceBuilder.create(documents)
                .cache(KEYS_LIFE, IssuerDocuments.TIMEOUT.toMillis())
                .refreshAheadCache(false)
                .rateLimited(BETWEEN_FETCHES)
                .outageTolerant(LONGEST_OUTAGE)
                .build()));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            JOSEObjectType.JWT,
            null));
    processor.setJWTClaimsSetVerifier(
        new DefaultJWTClaimsVerifier<>(null, Set.of("iss", "sub", "aud", "exp")));
  }

  /** Nimbus allows a minute for a clock that is off, at both ends of the token's life. */
  JWTClaimsSet claimsOf(String token) throws IOException {
    try {
      return processor.process(token, null);
    } catch (KeySourceException e) {
      if (e instanceof RateLimitReachedException && documents.isAnswering()) {
        throw new SignInException("The token is not signed with one of the issuer's keys.");
      }
      throw new IOException("the issuer's keys cannot be fetched", e);
    } catch (ParseException | RuntimeException e) {
      // Nimbus lets some malformed headers end in an unchecked exception.
      throw new SignInException("The token is not a JWT.");
    } catch (BadJOSEException | JOSEException e) {
      throw new SignInException("The token is refused: " + e.getMessage() + ".");
    }
  }
}
