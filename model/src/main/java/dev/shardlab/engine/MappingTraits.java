package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in their settings, their mappings and their reading of documents. */
public final class MappingTraits {
  /** A bad document is a {@code document_parsing_exception}, not a mapper's. */
  public static final Trait DOCUMENT_PARSING_ERRORS = Trait.of(ES8);

  /** A bad setting's name is a {@code settings_exception}, not an illegal argument. */
  public static final Trait SETTINGS_ERRORS = Trait.of(OS2, OS3);

  /** A field may carry a {@code boost}. */
  public static final Trait FIELD_BOOSTS = Trait.of(ES7, OS2, OS3);

  /** Fields take {@code script} and the parameters of time series. */
  public static final Trait TIME_SERIES_PARAMETERS = Trait.of(ES7, ES8);

  /** Booleans take {@code ignore_malformed}. */
  public static final Trait LENIENT_BOOLEANS = Trait.of(ES8);

  /** Ranges take {@code ignore_malformed}. */
  public static final Trait LENIENT_RANGES = Trait.of(OS2, OS3);

  /** Dates take {@code print_format}. */
  public static final Trait PRINT_FORMATS = Trait.of(OS2, OS3);

  /** Fields take {@code skip_list} and {@code use_similarity}. */
  public static final Trait SKIP_LISTS = Trait.of(OS3);

  /** A {@code date_nanos} is shown to the nanosecond unless it has a format. */
  public static final Trait NANOS_FORMAT_BY_DEFAULT = Trait.of(ES7, ES8);

  /** Aggregating or sorting on {@code _id} is allowed by default. */
  public static final Trait ID_FIELDDATA = Trait.of(ES7, OS2, OS3);

  /** A keyword longer than {@code ignore_above} is listed in {@code _ignored}. */
  public static final Trait LISTS_LONG_KEYWORDS_AS_IGNORED = Trait.of(ES7, ES8);

  /** {@code _ignored} can be aggregated. */
  public static final Trait IGNORED_DOC_VALUES = Trait.of(ES8);

  private MappingTraits() {}
}
