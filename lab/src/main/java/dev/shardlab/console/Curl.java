package dev.shardlab.console;

import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the method, the path and the body in a curl command. */
final class Curl {
  /** The command's name, after the prompt of a pasted terminal session if there is one. */
  static final Pattern START =
      Pattern.compile("(?:(?:\\[[^\\]\\n]{1,80}]|[\\w@:~/.-]{0,80})[$%>#]\\h*)?curl(?:\\.exe)?\\h");

  private static final Set<String> BODY =
      Set.of("-d", "--data", "--data-binary", "--data-raw", "--data-ascii", "--json");

  /** Options about the connection or the terminal, neither of which there is. */
  private static final Set<String> IDLE_WITH_VALUE =
      Set.of(
          "-H",
          "--header",
          "-u",
          "--user",
          "-b",
          "--cookie",
          "-A",
          "--user-agent",
          "-e",
          "--referer",
          "--cacert",
          "--cert",
          "--key",
          "-m",
          "--max-time",
          "--connect-timeout",
          "-w",
          "--write-out",
          "-o",
          "--output");

  private static final Pattern IDLE =
      Pattern.compile(
          "-[sSkivfgL]+|--(silent|show-error|insecure|include|verbose|fail|fail-with-body|globoff|location|compressed)");
  private static final Pattern JOINED =
      Pattern.compile("(?s)(?:-[sSkivfgL]*([XdHumwo])|(--[a-z-]+)=)(.*)");

  private final Place place;
  private final Path directory;
  private final List<ConsoleRequest.Value> body = new ArrayList<>();
  private @Nullable String method;
  private @Nullable String address;

  Curl(Place place, Path directory) {
    this.place = place;
    this.directory = directory;
  }

  ConsoleRequest parse(List<ShellWords.Word> words) {
    for (Iterator<ShellWords.Word> rest = words.iterator(); rest.hasNext(); ) {
      ShellWords.Word word = rest.next();
      Matcher joined = JOINED.matcher(word.text());
      if (joined.matches()) {
        String option = joined.group(1) != null ? "-" + joined.group(1) : joined.group(2);
        apply(
            option,
            word.place(),
            () ->
                joined.group(3).isEmpty()
                    ? valueOf(option, rest)
                    : new ShellWords.Word(joined.group(3), word.place()));
      } else if (word.text().startsWith("-")) {
        apply(word.text(), word.place(), () -> valueOf(word.text(), rest));
      } else {
        setAddress(word);
      }
    }
    if (address == null) {
      throw place.error("this curl command has no address");
    }
    return new ConsoleRequest(
        place,
        method != null ? method : body.isEmpty() ? "GET" : "POST",
        ConsoleRequest.targetOf(address, !address.startsWith("/")),
        body);
  }

  private void apply(String option, Place at, Supplier<ShellWords.Word> value) {
    if (option.equals("-X") || option.equals("--request")) {
      method = value.get().text().toUpperCase(Locale.ROOT);
    } else if (option.equals("-I") || option.equals("--head")) {
      method = "HEAD";
    } else if (option.equals("--url")) {
      setAddress(value.get());
    } else if (BODY.contains(option)) {
      addBody(value.get());
    } else if (IDLE_WITH_VALUE.contains(option)) {
      Objects.requireNonNull(value.get());
    } else if (!IDLE.matcher(option).matches()) {
      throw at.error("curl's option " + option + " is not supported");
    }
  }

  private void setAddress(ShellWords.Word word) {
    if (address != null) {
      throw word.place()
          .error(
              "expected one address in this curl command, but "
                  + InputException.quote(word.text())
                  + " is a second. Check its quotes");
    }
    address = word.text();
  }

  private void addBody(ShellWords.Word word) {
    if (!word.text().startsWith("@")) {
      body.addAll(RequestBodies.readAll(word.text(), word.place()));
      return;
    }
    TextFile file = TextFile.read(word.place().resolve(directory, word.text().substring(1)));
    body.addAll(RequestBodies.readAll(file.text(), new Place(file.name(), 1)));
  }

  private ShellWords.Word valueOf(String option, Iterator<ShellWords.Word> rest) {
    if (!rest.hasNext()) {
      throw place.error("curl's option " + option + " has no value");
    }
    return rest.next();
  }
}
