package dev.shardlab.bench.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.List;
import java.util.SplittableRandom;

/** One client's bad requests and hang-ups. None of them may change the shared index. */
record FaultyClient(SoakLog log, SplittableRandom random) {
  private static final String SEARCH = ValidClient.INDEX + "/_search";
  private static final String VALID =
      "{'query': {'query_string': {'query': 'n:[1 TO 5000] OR note:word1~1'}}, 'sort': [{'n': 'desc'}], 'aggs': {'h': {'histogram': {'field': 'n', 'interval': 100000}, 'aggs': {'p': {'percentiles': {'field': 'n'}}, 's': {'sum': {'script': 'doc.n.value * 2'}}}}}}";

  /** It would take many minutes. */
  private static final String SLOW =
      "'aggs': {'s': {'sum': {'script': 'double t = doc.n.value; for (int i = 0; i < 200000; i++) { t += Math.sin(t) } t'}}}";

  private static final List<String> REFUSED =
      List.of(
          "POST " + SEARCH + " {'size': 10001}",
          "POST " + SEARCH + " " + "{'query':".repeat(300),
          "POST " + SEARCH + " {'query': {'regexp': {'kind': 'a{1,99999999}'}}}",
          "POST " + SEARCH + " {'aggs': {'h': {'histogram': {'field': 'kind', 'interval': 1}}}}",
          "POST /_search/scroll {'scroll_id': 'AAAAAAAAAAA'}",
          "PUT " + ValidClient.INDEX + "/_doc/bad {'n': 'word'}",
          "POST " + ValidClient.INDEX + "/_bulk {'index': {}}",
          "PUT " + ValidClient.INDEX,
          "PUT /wide {'settings': {'number_of_shards': 2000}}",
          "GET /none/_search",
          "POST /_analyze {'char_filter': [{'type': 'pattern_replace', 'pattern': '', 'replacement': '$9'}], 'text': 'a'}");

  /** Each wants more than the whole heap. */
  private static final List<String> OVERSIZED =
      List.of(
          "POST " + SEARCH + " {'query': {'terms': {'n': [" + "{},".repeat(6 << 20) + "1]}}}",
          "POST "
              + SEARCH
              + " {'size': 0, 'aggs': {'t': {'terms': {'field': 'n', 'size': 20000}, 'aggs': {'m': {'max': {'field': 'n'}, 'meta': {'a': '"
              + "a".repeat(1 << 20)
              + "'}}}}}}");

  void sendNext() {
    int roll = random.nextInt(400);
    if (roll == 0) {
      log.count("requests for more than the heap");
      log.send(OVERSIZED.get(random.nextInt(OVERSIZED.size())));
    } else if (roll < 3) {
      hangUp("during a slow search", framed("{" + SLOW + "}"));
    } else if (roll < 10) {
      log.count("slow searches with a time-out");
      log.send("POST " + SEARCH + " {'timeout': '5ms', " + SLOW + "}");
    } else if (roll < 80) {
      String sendValid = framed(VALID);
      hangUp(
          "at any point of a request",
          sendValid.substring(0, random.nextInt(sendValid.length() + 1)));
    } else if (roll < 240) {
      mistype();
    } else {
      String request = REFUSED.get(random.nextInt(REFUSED.size()));
      log.count("requests that must be refused");
      log.expect("class of status for " + request, 4, log.send(request).status() / 100);
    }
  }

  private void mistype() {
    byte[] body = VALID.replace('\'', '"').getBytes(UTF_8);
    body[random.nextInt(body.length)] = (byte) random.nextInt();
    log.count("mistyped searches");
    log.send("POST", SEARCH, body);
  }

  private static String framed(String body) {
    return "POST %s HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(SEARCH, body.length(), body.replace('\'', '"'));
  }

  private void hangUp(String when, String sent) {
    log.count("hang-ups " + when);
    try (Socket socket = new Socket(log.url().getHost(), log.url().getPort())) {
      socket.getOutputStream().write(sent.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
