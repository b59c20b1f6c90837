package dev.shardlab.input.remote;

import java.net.URI;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;

/**
 * Signs requests for Amazon OpenSearch Service with SigV4. The keys come from the environment only.
 */
final class AwsSigner {
  private final AwsCredentialsIdentity identity;
  private final String region;
  private final String service;

  /**
   * @param token empty for keys that are not of a session
   */
  AwsSigner(String keyId, String secret, String token, String region, String service) {
    this.identity =
        token.isEmpty()
            ? AwsCredentialsIdentity.create(keyId, secret)
            : AwsSessionCredentialsIdentity.create(keyId, secret, token);
    this.region = region;
    this.service = service;
  }

  Map<String, List<String>> headers(String method, URI uri, byte[] body) {
    return AwsV4HttpSigner.create()
        .sign(
            signing ->
                signing
                    .identity(identity)
                    .request(
                        SdkHttpRequest.builder()
                            .uri(uri)
                            .method(SdkHttpMethod.fromValue(method))
                            .build())
                    .payload(ContentStreamProvider.fromByteArrayUnsafe(body))
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                    .putProperty(AwsV4HttpSigner.REGION_NAME, region))
        .request()
        .headers();
  }
}
