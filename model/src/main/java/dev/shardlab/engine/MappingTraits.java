package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.ES9_4;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in their settings, their mappings and their reading of documents. */
public final class MappingTraits {
  /** A bad document is a {@code document_parsing_exception}, not a mapper's. */
  public static final Trait DOCUMENT_PARSING_ERRORS = Trait.since(ES8);

  /** A bad setting's name is a {@code settings_exception}, not an illegal argument. */
  public static final Trait SETTINGS_ERRORS = Trait.since(OS3);

  /** A field may carry a {@code boost}. */
  public static final Trait FIELD_BOOSTS = Trait.since(ES7).droppedIn(ES8);

  /** Fields take {@code script} and the parameters of time series. */
  public static final Trait TIME_SERIES_PARAMETERS = Trait.since(ES7).droppedIn(OS2);

  /** Booleans take {@code ignore_malformed}. */
  public static final Trait LENIENT_BOOLEANS = Trait.since(ES8);

  /** Ranges take {@code ignore_malformed}. */
  public static final Trait LENIENT_RANGES = Trait.since(OS2);

  /** Dates take {@code print_format}. */
  public static final Trait PRINT_FORMATS = Trait.since(OS2);

  /** Fields take {@code skip_list} and {@code use_similarity}. */
  public static final Trait SKIP_LISTS = Trait.since(OS3);

  /** A {@code date_nanos} is shown to the nanosecond unless it has a format. */
  public static final Trait NANOS_FORMAT_BY_DEFAULT = Trait.since(ES7).droppedIn(OS2);

  /** Aggregating or sorting on {@code _id} is allowed by default. */
  public static final Trait ID_FIELDDATA = Trait.since(ES7).droppedIn(ES8);

  /** A keyword longer than {@code ignore_above} is listed in {@code _ignored}. */
  public static final Trait LISTS_LONG_KEYWORDS_AS_IGNORED = Trait.since(ES7).droppedIn(OS2);

  /** {@code _ignored} can be aggregated. */
  public static final Trait IGNORED_DOC_VALUES = Trait.since(ES8);

  /**
   * What older engines let pass in a mapping is refused: doc values on text, a bad {@code
   * null_value}, multi-fields of multi-fields, and a dynamic template that could never be applied.
   */
  public static final Trait STRICT_MAPPINGS = Trait.since(ES8);

  /**
   * A dotted name is read just as objects are: it may pass a nested field, and maps them for a
   * null.
   */
  public static final Trait EXPANDS_DOTTED_NAMES = Trait.since(ES8);

  /** A document that would pass a limit of the mapping is reported as a bad document. */
  public static final Trait LIMITS_FAIL_PARSING = Trait.since(ES7).droppedIn(OS2);

  /** {@code dynamic} may be {@code strict_allow_templates} or {@code false_allow_templates}. */
  public static final Trait TEMPLATE_ONLY_DYNAMIC = Trait.since(OS2);

  /** A dynamic template must say what it matches. Elsewhere one that does not matches nothing. */
  public static final Trait TEMPLATES_NEED_A_CONDITION = Trait.since(OS2);

  /** A detected date with a format of its own is mapped with the root locale. */
  public static final Trait DETECTED_DATES_NAME_A_LOCALE = Trait.since(ES8);

  /** {@code ignore_malformed} also skips objects, without listing the field as ignored. */
  public static final Trait IGNORES_MALFORMED_OBJECTS = Trait.since(OS3);

  /** A date may be a negative number. */
  public static final Trait NEGATIVE_EPOCHS = Trait.since(ES8, OS2);

  /** A sorted index may have nested fields. */
  public static final Trait SORTED_NESTED_INDICES = Trait.since(ES8, OS3);

  /** Every document has the metadata field {@code _type}. */
  public static final Trait TYPE_FIELD = Trait.since(ES7).droppedIn(ES8, OS2);

  /** An array of geo points may hold nulls. */
  public static final Trait NULLS_IN_POINT_ARRAYS = Trait.since(ES8);

  /** A get that returns the source lists the document's {@code _ignored} fields. */
  public static final Trait GET_SHOWS_IGNORED = Trait.since(ES7).droppedIn(ES8);

  /** {@code runtime} in a mapping, and {@code runtime_mappings} in a search. */
  public static final Trait RUNTIME_FIELDS = Trait.since(ES7).droppedIn(OS2);

  /** Runtime fields take {@code on_script_error}. */
  public static final Trait RUNTIME_FIELDS_CAN_CONTINUE = Trait.since(ES8);

  /** {@code derived}, in a mapping and in a search. */
  public static final Trait DERIVED_FIELDS = Trait.since(OS2);

  /** A document goes to the shard {@code hash % number_of_shards}. */
  public static final Trait MODULO_ROUTING = Trait.since(ES9_4);

  /** Fields and objects take {@code synthetic_source_keep}. */
  public static final Trait SYNTHETIC_SOURCE_PARAMETERS = Trait.since(ES8);

  /** A {@code wildcard} always shows its {@code doc_values}. */
  public static final Trait WILDCARD_SHOWS_DOC_VALUES = Trait.since(OS2);

  /** A {@code wildcard} has doc values unless it says otherwise. */
  public static final Trait WILDCARD_DOC_VALUES = Trait.since(ES7, OS3).droppedIn(OS2);

  /** In a document's date range, {@code gt} and {@code lte} are rounded up as in a query. */
  public static final Trait ROUNDS_ENDS_OF_DATE_RANGES = Trait.since(ES8);

  private MappingTraits() {}
}
