package dev.shardlab.http;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.rest.RestResponse;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;

/** Gives an answer the headers and the encoding that its client expects. */
final class HttpResponses {
  private static final String OPAQUE_ID = "X-Opaque-Id";
  private static final String VENDOR_JSON = "application/vnd.elasticsearch+json";
  private static final Pattern COMPATIBLE_WITH = Pattern.compile("compatible-with=(\\d{1,3})");

  private HttpResponses() {}

  static ClassicHttpResponse of(RestResponse answer, HttpRequest request, Engine engine)
      throws IOException {
    ClassicHttpResponse response = new BasicClassicHttpResponse(answer.status());
    response.addHeader("Content-Type", contentType(answer, request, engine));
    response.addHeader("X-Content-Type-Options", "nosniff");
    if (engine.has(RestTraits.PRODUCT_HEADER)) {
      response.addHeader("X-Elastic-Product", "Elasticsearch");
    }
    if (request.containsHeader(OPAQUE_ID)) {
      response.addHeader(OPAQUE_ID, Headers.first(request, OPAQUE_ID));
    }
    if (answer.status() == HttpStatus.SC_UNAUTHORIZED) {
      response.addHeader("WWW-Authenticate", "Basic realm=\"shardlab\", charset=\"UTF-8\"");
    }
    byte[] body = request.getMethod().equals("HEAD") ? new byte[0] : answer.body();
    Compression compression = Compression.in(Headers.first(request, "Accept-Encoding"));
    if (body.length > 0 && compression != null) {
      response.addHeader("Content-Encoding", compression);
      body = compression.pack(body);
    }
    response.addHeader("Content-Length", body.length);
    response.setEntity(new ByteArrayEntity(body, null));
    return response;
  }

  /** An engine serves the clients of its own major version, and of the one before. */
  static void requireCompatible(HttpRequest request, Engine engine) {
    if (!engine.has(RestTraits.VENDOR_MEDIA_TYPES)) {
      return;
    }
    for (String header : List.of("Accept", "Content-Type")) {
      Matcher asked = COMPATIBLE_WITH.matcher(Headers.first(request, header));
      int version = asked.find() ? Integer.parseInt(asked.group(1)) : engine.major();
      if (version != engine.major() && version != engine.major() - 1) {
        throw EngineException.badRequest(
            "media_type_header_exception",
            "Invalid media-type value on headers [Accept, Content-Type]: %s version must be either version %d or %d, but found %d. Shardlab imitates %s. For this client, choose the engine es%d"
                .formatted(header, engine.major(), engine.major() - 1, version, engine, version));
      }
    }
  }

  /** Elasticsearch's clients ask for a vendor type, and check that it comes back. */
  private static String contentType(RestResponse answer, HttpRequest request, Engine engine) {
    String accept = Headers.first(request, "Accept");
    if (!engine.has(RestTraits.VENDOR_MEDIA_TYPES)
        || !accept.startsWith(VENDOR_JSON)
        || !answer.contentType().equals(RestResponse.JSON)) {
      return answer.contentType();
    }
    Matcher version = COMPATIBLE_WITH.matcher(accept);
    return version.find() ? VENDOR_JSON + ";" + version.group() : VENDOR_JSON;
  }
}
