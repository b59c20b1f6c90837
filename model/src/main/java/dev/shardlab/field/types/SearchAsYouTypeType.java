package dev.shardlab.field.types;

import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.TextSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ngram.EdgeNGramTokenFilter;
import org.apache.lucene.analysis.shingle.FixedShingleFilter;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.jspecify.annotations.Nullable;

/** {@code search_as_you_type}: a text, with fields below it for its shingles and their prefixes. */
final class SearchAsYouTypeType extends TextType {
  private static final String PREFIXES = "._index_prefix";
  private static final int MAX_PREFIX_LENGTH = 20;

  private final String root;
  private final int maxShingleSize;

  /** 1 for the field itself. */
  private final int shingleSize;

  SearchAsYouTypeType(Parameters parameters) {
    this(parameters, parameters.path(), 1);
  }

  private SearchAsYouTypeType(Parameters parameters, String root, int shingleSize) {
    super(parameters);
    this.root = root;
    this.shingleSize = shingleSize;
    maxShingleSize = parameters.get("max_shingle_size").count(3);
    if (maxShingleSize < 2 || maxShingleSize > 4) {
      throw Parameter.error(
          "[max_shingle_size] must be at least [2] and at most [4], got [" + maxShingleSize + "]");
    }
    deny(Capability.HIGHLIGHT_PATTERNS);
    parameters.refuse("doc_values");
    if (parameters.get("doc_values").flag(false)) {
      throw Parameter.error("Cannot set [doc_values] on field of type [search_as_you_type]");
    }
    Stream.of("doc_values", "max_shingle_size").map(parameters::get).forEach(Parameter::alwaysShow);
    Stream.of("fielddata", "fielddata_frequency_filter", "index_prefixes", "index_phrases")
        .forEach(parameters::refuse);
  }

  @Override
  public String name() {
    return path().equals(root + PREFIXES) ? "prefix" : super.name();
  }

  @Override
  public List<FieldType> implicitFields() {
    List<FieldType> fields = new ArrayList<>();
    if (shingleSize == 1) {
      for (int size = 2; size <= maxShingleSize; size++) {
        fields.add(new SearchAsYouTypeType(parameters.at(shingleField(size)), root, size));
      }
      fields.add(new SearchAsYouTypeType(parameters.at(root + PREFIXES), root, maxShingleSize));
    }
    return fields;
  }

  @Override
  public @Nullable String prefixField(String prefix) {
    return prefix.length() <= MAX_PREFIX_LENGTH ? root + PREFIXES : null;
  }

  @Override
  public @Nullable String phraseField(int words) {
    return shingleSize == 1 && words > 1 ? shingleField(Math.min(words, maxShingleSize)) : null;
  }

  @Override
  public TextSearch textSearch() {
    TextSearch words = super.textSearch();
    if (shingleSize == 1) {
      return words;
    }
    boolean prefixes = path().equals(root + PREFIXES);
    Analyzer searching = shingling(words.searchAnalyzer(), false);
    return new TextSearch(
        shingling(words.indexAnalyzer(), prefixes),
        searching,
        searching,
        words.indexOptions(),
        words.positionGap(),
        words.norms() && !prefixes,
        words.scoring());
  }

  private String shingleField(int size) {
    return root + "._" + size + "gram";
  }

  private Analyzer shingling(Analyzer words, boolean prefixes) {
    return new AnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
      @Override
      protected Analyzer getWrappedAnalyzer(String field) {
        return words;
      }

      @Override
      protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents inner) {
        TokenStream tokens =
            prefixes
                ? new TrailingGap(inner.getTokenStream(), shingleSize - 1)
                : inner.getTokenStream();
        tokens = new FixedShingleFilter(tokens, shingleSize, " ", "");
        return new TokenStreamComponents(
            inner.getSource(),
            prefixes ? new EdgeNGramTokenFilter(tokens, 1, MAX_PREFIX_LENGTH, true) : tokens);
      }
    };
  }

  /** Ends a text with empty positions, so that each of its last words starts a shingle too. */
  private static final class TrailingGap extends TokenFilter {
    private final PositionIncrementAttribute increment =
        addAttribute(PositionIncrementAttribute.class);
    private final int positions;

    TrailingGap(TokenStream words, int positions) {
      super(words);
      this.positions = positions;
    }

    @Override
    public boolean incrementToken() throws IOException {
      return input.incrementToken();
    }

    @Override
    public void end() throws IOException {
      super.end();
      increment.setPositionIncrement(positions);
    }
  }
}
