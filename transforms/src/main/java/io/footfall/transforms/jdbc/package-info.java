/**
 * Connections, the column model, and the {@link io.footfall.transforms.jdbc.JdbcDialect} interface.
 * A {@link io.footfall.transforms.jdbc.Database} selects its dialect by URL. Each dialect is a
 * subpackage, and no other code depends on it.
 */
package io.footfall.transforms.jdbc;
