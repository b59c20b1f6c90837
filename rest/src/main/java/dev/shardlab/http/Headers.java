package dev.shardlab.http;

import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;

/** Reads a request's headers. */
final class Headers {
  private static final Pattern JSON_TYPES =
      Pattern.compile(
          "application/(vnd\\.\\w+\\+)?(json|x-ndjson)\\s*(;.*)?", Pattern.CASE_INSENSITIVE);

  private Headers() {}

  /** Empty if there is none. */
  static String first(HttpRequest request, String name) {
    Header header = request.getFirstHeader(name);
    return header == null ? "" : header.getValue();
  }

  static boolean isJson(String contentType) {
    return contentType.equals("application/json") || JSON_TYPES.matcher(contentType).matches();
  }

  /** The engines disregard an {@code Accept} with several types. */
  static boolean acceptsOnlyJson(HttpRequest request) {
    String accept = first(request, "Accept");
    return !accept.contains(",") && isJson(accept);
  }
}
