package dev.shardlab.segment;

/** The {@code _version}, {@code _seq_no} and {@code _primary_term} of one write. */
public record DocVersion(long version, long seqNo, long primaryTerm) {}
