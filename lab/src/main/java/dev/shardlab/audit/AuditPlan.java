package dev.shardlab.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.RequestReads;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.FieldRead.Use;
import dev.shardlab.question.Question;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The searches of an audit as far as they are known without data, and what they need of it. */
public final class AuditPlan {
  /** The uses that a field of the wrong type cannot serve. */
  private static final Set<Use> NEED_A_TYPE =
      EnumSet.of(Use.NUMBER, Use.DATE, Use.RANGE, Use.SORT, Use.GEO, Use.IP);

  private static final int MOST_TYPES = 500;

  private static final Pattern USUALLY_TEXT = Pattern.compile("(.*\\.)?(message|text)");

  private final Function<Viewer, List<Panel>> source;
  private final Viewer viewer;
  private final List<Panel> panels;
  private final Map<Question, RequestReads> readsByQuestion = new LinkedHashMap<>();

  /** What the data cannot serve, with the reason. */
  private final Map<FieldRead, String> unserved = new HashMap<>();

  private boolean needsExtents;

  public AuditPlan(Function<Viewer, List<Panel>> source, Viewer viewer) {
    this.source = source;
    this.viewer = viewer;
    this.panels =
        source.apply(
            viewer.withExtents(
                search -> {
                  needsExtents = true;
                  return null;
                }));
    panels.forEach(panel -> panel.searches().forEach(search -> noteReads(search, panel.place())));
  }

  public List<Panel> panels() {
    return panels;
  }

  /** Whether any search depends on the answer to another. */
  public boolean needsData() {
    return needsExtents || searches().anyMatch(PanelSearch::hasOtherBucket);
  }

  public List<Question> questions() {
    return readsByQuestion.keySet().stream()
        .filter(question -> refusalOf(question).isEmpty())
        .toList();
  }

  /**
   * What to load. A dashboard filters with {@code match_phrase} whatever the field, which on a
   * keyword means the whole value. So a field counts as a keyword if a panel groups by it, or if no
   * panel needs the {@code .keyword} of dynamic mapping.
   */
  public RequestReads reads() {
    List<FieldRead> all =
        questions().stream().flatMap(question -> readsOf(question).stream()).toList();
    if (searches().allMatch(search -> search.time() == null)) {
      return RequestReads.of(all.stream());
    }
    Map<String, ObjectNode> known = knownFields();
    Set<String> grouped =
        all.stream()
            .filter(read -> read.use() == Use.GROUP)
            .map(FieldRead::name)
            .collect(Collectors.toSet());
    boolean isDynamic = all.stream().anyMatch(read -> read.name().endsWith(".keyword"));
    Predicate<String> isKeyword =
        name ->
            known.containsKey(name)
                ? !known.get(name).path("type").asText().equals("text")
                : grouped.contains(name) || !(isDynamic || USUALLY_TEXT.matcher(name).matches());
    return RequestReads.of(
        all.stream()
            .map(
                read ->
                    read.use() == Use.WORDS && !read.isPattern() && isKeyword.test(read.name())
                        ? new FieldRead(read.name(), Use.TERM, read.role(), read.values())
                        : read));
  }

  /**
   * The types that data views give the fields that are read. Multi-fields are left to inference.
   */
  public Map<String, String> types() {
    RequestReads reads = reads();
    Map<String, ObjectNode> known = knownFields();
    // A query without a field reads them all, but an index may have only 1,000.
    boolean readsAll = reads.names("*") && known.size() <= MOST_TYPES;
    Map<String, String> types = new TreeMap<>();
    known.forEach(
        (path, field) -> {
          if ((readsAll || reads.names(path))
              && !field.has("fields")
              && unserved.keySet().stream().noneMatch(read -> read.name().equals(path))) {
            types.put(path, field.path("type").asText());
          }
        });
    return types;
  }

  /**
   * Gives up the searches that need a type of the field that the data was refused for. Returns
   * whether that leaves others to load the data for.
   */
  public boolean giveUpFor(InputException refusal) {
    String message = String.valueOf(refusal.getMessage());
    List<FieldRead> blamed =
        reads().all().stream()
            .filter(read -> NEED_A_TYPE.contains(read.use()))
            .filter(
                read ->
                    Pattern.compile(":\\d+: " + Pattern.quote(read.name()) + " ")
                        .matcher(message)
                        .find())
            .toList();
    blamed.forEach(read -> unserved.put(read, message));
    return !blamed.isEmpty() && !questions().isEmpty();
  }

  /** Why the data cannot answer this. */
  Optional<String> refusalOf(Question question) {
    return unserved.isEmpty()
        ? Optional.empty()
        : readsOf(question).stream().map(unserved::get).filter(Objects::nonNull).findFirst();
  }

  public Viewer viewer() {
    return viewer;
  }

  List<Panel> derive(Engine engine, Viewer.Extents extents) {
    return !needsExtents && engine == viewer.engine()
        ? panels
        : source.apply(viewer.withEngine(engine).withExtents(extents));
  }

  private List<FieldRead> readsOf(Question question) {
    RequestReads known = readsByQuestion.get(question);
    return (known != null ? known : question.reads(viewer.engine())).all();
  }

  private void noteReads(PanelSearch search, Place place) {
    try {
      Question question = new PanelQuestion(search, place).question();
      readsByQuestion.computeIfAbsent(question, unused -> question.reads(viewer.engine()));
    } catch (InputException | EngineException refused) {
      // It needs no data, and its panel gives the reason when it is measured.
    }
  }

  /** A field on which two data views disagree is left out. */
  private Map<String, ObjectNode> knownFields() {
    Map<String, ObjectNode> fields = new HashMap<>();
    Set<String> disputed = new HashSet<>();
    Set<Map<String, ObjectNode>> views = Collections.newSetFromMap(new IdentityHashMap<>());
    searches()
        .map(PanelSearch::fields)
        .filter(views::add)
        .flatMap(view -> view.entrySet().stream())
        .filter(
            field ->
                !field
                    .getValue()
                    .equals(fields.computeIfAbsent(field.getKey(), unused -> field.getValue())))
        .forEach(field -> disputed.add(field.getKey()));
    fields.keySet().removeAll(disputed);
    return fields;
  }

  private Stream<PanelSearch> searches() {
    return panels.stream().flatMap(panel -> panel.searches().stream());
  }
}
