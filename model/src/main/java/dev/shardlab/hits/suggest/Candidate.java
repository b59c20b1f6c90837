package dev.shardlab.hits.suggest;

/**
 * A word that may stand at one place of a corrected phrase.
 *
 * @param occurrences how often its generator's field has it
 * @param similarity to the word that was typed, from 0 to 1
 * @param rank decides which of a place's candidates are kept
 */
record Candidate(String word, long occurrences, double similarity, double rank, boolean typed) {}
