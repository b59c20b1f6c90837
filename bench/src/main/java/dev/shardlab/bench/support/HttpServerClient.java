package dev.shardlab.bench.support;

import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.impl.bootstrap.HttpRequester;
import org.apache.hc.core5.http.impl.bootstrap.RequesterBootstrap;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.HttpProcessorBuilder;
import org.apache.hc.core5.http.protocol.RequestContent;
import org.apache.hc.core5.http.protocol.RequestTargetHost;
import org.apache.hc.core5.util.Timeout;

/**
 * Sends blocking requests on pooled connections. The JDK's newer client hands each to another
 * thread, which would blur short times, and its older one turns a GET with a body into a POST.
 */
final class HttpServerClient implements Server {
  private static final int CONNECTIONS = 256;

  /** Less than a server lets a connection idle, so that the pool never holds a closed one. */
  private static final Timeout CONNECTION_LIFE = Timeout.ofSeconds(30);

  private final URI url;
  private final Timeout timeout;
  private final HttpRequester requester;

  HttpServerClient(URI url, Duration timeout) {
    this.url = url;
    this.timeout = Timeout.of(timeout);
    this.requester =
        RequesterBootstrap.bootstrap()
            .setHttpProcessor(
                HttpProcessorBuilder.create()
                    .addAll(new RequestContent(), new RequestTargetHost())
                    .build())
            .setSocketConfig(
                SocketConfig.custom().setSoTimeout(this.timeout).setTcpNoDelay(true).build())
            .setDefaultMaxPerRoute(CONNECTIONS)
            .setMaxTotal(CONNECTIONS)
            .setTimeToLive(CONNECTION_LIFE)
            .create();
  }

  @Override
  public String toString() {
    return url.toString();
  }

  @Override
  public RestResponse send(String method, String target, byte[] body) {
    HttpHost host = HttpHost.create(url);
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, host, target);
    request.addHeader("Accept", "application/json");
    if (body.length > 0) {
      request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
    }
    try {
      return requester.execute(
          host,
          request,
          timeout,
          HttpCoreContext.create(),
          response ->
              new RestResponse(
                  response.getCode(),
                  RestResponse.JSON,
                  response.getEntity() == null
                      ? new byte[0]
                      : EntityUtils.toByteArray(response.getEntity())));
    } catch (IOException | HttpException e) {
      throw new UncheckedIOException(
          "no answer from %s to %s %s".formatted(url, method, target), new IOException(e));
    }
  }
}
