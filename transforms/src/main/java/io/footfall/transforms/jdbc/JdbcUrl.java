package io.footfall.transforms.jdbc;

/**
 * A parsed JDBC URL.
 *
 * @param url with the dialect's canonical scheme
 * @param databaseName empty if the URL names only a server
 */
public record JdbcUrl(String url, String databaseName) {}
