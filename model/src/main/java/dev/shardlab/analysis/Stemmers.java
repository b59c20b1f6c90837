package dev.shardlab.analysis;

import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.bg.BulgarianStemFilter;
import org.apache.lucene.analysis.bn.BengaliStemFilter;
import org.apache.lucene.analysis.br.BrazilianStemFilter;
import org.apache.lucene.analysis.ckb.SoraniStemFilter;
import org.apache.lucene.analysis.cz.CzechStemFilter;
import org.apache.lucene.analysis.de.GermanLightStemFilter;
import org.apache.lucene.analysis.de.GermanMinimalStemFilter;
import org.apache.lucene.analysis.el.GreekStemFilter;
import org.apache.lucene.analysis.en.EnglishMinimalStemFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.es.SpanishLightStemFilter;
import org.apache.lucene.analysis.fi.FinnishLightStemFilter;
import org.apache.lucene.analysis.fr.FrenchLightStemFilter;
import org.apache.lucene.analysis.fr.FrenchMinimalStemFilter;
import org.apache.lucene.analysis.gl.GalicianStemFilter;
import org.apache.lucene.analysis.hi.HindiStemFilter;
import org.apache.lucene.analysis.hu.HungarianLightStemFilter;
import org.apache.lucene.analysis.id.IndonesianStemFilter;
import org.apache.lucene.analysis.it.ItalianLightStemFilter;
import org.apache.lucene.analysis.lv.LatvianStemFilter;
import org.apache.lucene.analysis.no.NorwegianLightStemFilter;
import org.apache.lucene.analysis.pt.PortugueseLightStemFilter;
import org.apache.lucene.analysis.pt.PortugueseMinimalStemFilter;
import org.apache.lucene.analysis.pt.PortugueseStemFilter;
import org.apache.lucene.analysis.ru.RussianLightStemFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.sv.SwedishLightStemFilter;

/** The {@code stemmer} filter's languages. Those not listed go by their Snowball names. */
final class Stemmers {
  private Stemmers() {}

  static UnaryOperator<TokenStream> named(String language) {
    return switch (language.toLowerCase(Locale.ROOT)) {
      case "english", "porter" -> PorterStemFilter::new;
      case "porter2" -> snowball("english");
      case "light_english", "kstem" -> KStemFilter::new;
      case "minimal_english" -> EnglishMinimalStemFilter::new;
      case "possessive_english" -> EnglishPossessiveFilter::new;
      case "arabic" -> ArabicStemFilter::new;
      case "bengali" -> BengaliStemFilter::new;
      case "brazilian" -> BrazilianStemFilter::new;
      case "bulgarian" -> BulgarianStemFilter::new;
      case "czech" -> CzechStemFilter::new;
      case "galician" -> GalicianStemFilter::new;
      case "greek" -> GreekStemFilter::new;
      case "hindi" -> HindiStemFilter::new;
      case "indonesian" -> IndonesianStemFilter::new;
      case "latvian" -> LatvianStemFilter::new;
      case "sorani" -> SoraniStemFilter::new;
      case "light_finnish" -> FinnishLightStemFilter::new;
      case "light_french" -> FrenchLightStemFilter::new;
      case "minimal_french" -> FrenchMinimalStemFilter::new;
      case "light_german" -> GermanLightStemFilter::new;
      case "minimal_german" -> GermanMinimalStemFilter::new;
      case "light_hungarian" -> HungarianLightStemFilter::new;
      case "light_italian" -> ItalianLightStemFilter::new;
      case "light_norwegian" -> NorwegianLightStemFilter::new;
      case "light_portuguese" -> PortugueseLightStemFilter::new;
      case "minimal_portuguese" -> PortugueseMinimalStemFilter::new;
      case "portuguese_rslp" -> PortugueseStemFilter::new;
      case "light_russian" -> RussianLightStemFilter::new;
      case "light_spanish" -> SpanishLightStemFilter::new;
      case "light_swedish" -> SwedishLightStemFilter::new;
      default -> snowball(language);
    };
  }

  /** Lucene refuses an unknown language when the filter is made. */
  static UnaryOperator<TokenStream> snowball(String language) {
    if (!language.matches("[A-Za-z]+2?")) {
      throw AnalysisOptions.unknown("stemmer", language);
    }
    String name = Character.toUpperCase(language.charAt(0)) + language.substring(1);
    return tokens -> new SnowballFilter(tokens, name);
  }
}
