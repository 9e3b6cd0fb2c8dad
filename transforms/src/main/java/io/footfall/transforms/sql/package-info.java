/**
 * SQL as typed, serializable values. Build a {@link io.footfall.transforms.sql.Select} from {@link
 * io.footfall.transforms.sql.Expressions}; a dialect's {@link
 * io.footfall.transforms.sql.SqlRenderer} produces the text. This package opens no connection.
 */
package io.footfall.transforms.sql;
