/** OAuth: tokens for upstream APIs, and the checking of clients' tokens. */
module dev.toolrack.oauth {
  requires transitive dev.toolrack.http;
  requires com.nimbusds.jose.jwt;
  requires json.smart;
  requires oauth2.oidc.sdk;

  exports dev.toolrack.oauth;
}
