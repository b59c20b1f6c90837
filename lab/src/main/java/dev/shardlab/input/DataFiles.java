package dev.shardlab.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardlab.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Files that are read as one. A position is a line of one of them, with the file's number in its
 * high bits.
 *
 * @param notes on what a folder has besides
 */
public record DataFiles(String name, List<DataFile> all, List<String> notes) {
  private static final int LINE_BITS = 40;
  private static final int MOST_FILES = 10_000;
  private static final Pattern DATA_NAME =
      Pattern.compile("(?i)(.+)\\.(json|jsonl|ndjson|csv|tsv)" + DataFile.COMPRESSED);
  private static final Pattern GLOB = Pattern.compile("[*?\\[{]");

  public static DataFiles of(DataFile file) {
    return new DataFiles(file.name(), List.of(file), List.of());
  }

  /**
   * @param paths files, folders or globs
   * @param others files that are no data, even where a folder or a glob has them
   */
  public static DataFiles find(List<Path> paths, Collection<Path> others) {
    Set<Path> skipped = others.stream().map(DataFiles::identity).collect(Collectors.toSet());
    Map<Path, Path> found = new LinkedHashMap<>();
    List<String> notData = new ArrayList<>();
    for (Path path : paths) {
      boolean isFolder = Files.isDirectory(path);
      if (!isFolder && (Files.exists(path) || !GLOB.matcher(path.toString()).find())) {
        found.putIfAbsent(identity(path), path);
        continue;
      }
      Map<Boolean, List<Path>> byIsData =
          (isFolder ? list(path, 1, file -> true) : expand(path))
              .stream()
                  .filter(file -> !skipped.contains(identity(file)))
                  .collect(
                      Collectors.partitioningBy(
                          file -> !isFolder || DATA_NAME.matcher(file.toString()).matches()));
      if (requireNonNull(byIsData.get(true)).isEmpty()) {
        throw Place.of(path.toString())
            .error(
                isFolder ? "this folder has no JSON, NDJSON, CSV or TSV file" : "no file matches");
      }
      requireNonNull(byIsData.get(true)).forEach(file -> found.putIfAbsent(identity(file), file));
      requireNonNull(byIsData.get(false))
          .forEach(file -> notData.add(String.valueOf(file.getFileName())));
    }
    String name =
        paths.size() == 1
            ? paths.get(0).toString()
            : paths.get(0) + " and " + Words.count(found.size() - 1, "more file");
    if (found.size() > MOST_FILES) {
      throw Place.of(name).error("these are more than " + Words.count(MOST_FILES, "file"));
    }
    return new DataFiles(
        name,
        found.values().stream().map(DataFile::of).toList(),
        notData.isEmpty()
            ? List.of()
            : List.of("Left out, as not named like data: " + Words.some(notData) + "."));
  }

  /** Without its folder and its endings. */
  static String stemOf(DataFile file) {
    return DATA_NAME.matcher(String.valueOf(file.path().getFileName())).replaceFirst("$1");
  }

  static long position(int file, long line) {
    return ((long) file << LINE_BITS) | line;
  }

  Place at(long position) {
    return all.get((int) (position >>> LINE_BITS)).at(position & ((1L << LINE_BITS) - 1));
  }

  /** For a note. */
  String describe(long position) {
    return all.size() == 1 ? "line " + position : at(position).toString();
  }

  private static List<Path> expand(Path glob) {
    Path base = glob;
    while (base != null && GLOB.matcher(base.toString()).find()) {
      base = base.getParent();
    }
    int depth =
        glob.toString().contains("**")
            ? Integer.MAX_VALUE
            : glob.getNameCount() - (base == null ? 0 : base.getNameCount());
    try {
      return list(
          requireNonNullElse(base, Path.of("")),
          depth,
          glob.getFileSystem().getPathMatcher("glob:" + glob)::matches);
    } catch (PatternSyntaxException e) {
      throw Place.of(glob.toString()).error("no such file, and as a glob: " + e.getDescription());
    }
  }

  private static List<Path> list(Path folder, int depth, Predicate<Path> wanted) {
    try (Stream<Path> files = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(
              file ->
                  Files.isRegularFile(file) && !String.valueOf(file.getFileName()).startsWith("."))
          .filter(wanted)
          .limit(MOST_FILES + 1L)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw Place.of(folder.toString()).error(e);
    } catch (UncheckedIOException e) {
      throw Place.of(folder.toString()).error(requireNonNull(e.getCause()));
    }
  }

  private static Path identity(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
