package dev.shardlab.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A line of a file. Line 0 stands for the whole file. */
public record Place(String file, long line) {
  public static Place of(String file) {
    return new Place(file, 0);
  }

  public InputException error(String cause) {
    return new InputException(this + ": " + cause);
  }

  /** The refusal of a file that could not be read at all, or not to its end. */
  public InputException error(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return error("no such file");
    }
    if (failure instanceof AccessDeniedException) {
      return error("no permission to read it");
    }
    if (failure instanceof CharConversionException || failure instanceof CharacterCodingException) {
      return error("this is not UTF-8 text. Save it as UTF-8");
    }
    if (failure instanceof EOFException) {
      return error("the compressed data is damaged or cut short");
    }
    if (failure instanceof JsonEOFException) {
      return error("the file ends in the middle of a JSON value");
    }
    if (failure instanceof JsonProcessingException syntax) {
      // Jackson's advice is about its own settings, which the user cannot reach.
      return error(
          syntax
              .getOriginalMessage()
              .replaceAll(
                  "(?s) \\((for \\w+ starting|start marker) at .*|: enable `.*|, from `[^`]*`",
                  ""));
    }
    return error(String.valueOf(failure.getMessage()));
  }

  /** The file itself. */
  public Path path() {
    return resolveName(Path.of(""), file);
  }

  /** A file that is named at this place, and must exist. */
  public Path resolve(Path directory, String name) {
    Path path = resolveName(directory, name);
    if (!Files.exists(path)) {
      throw error("there is no file " + path);
    }
    return path;
  }

  private Path resolveName(Path directory, String name) {
    try {
      return directory.resolve(name);
    } catch (InvalidPathException e) {
      throw error(InputException.quote(name) + " cannot be a file's name: " + e.getReason());
    }
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
