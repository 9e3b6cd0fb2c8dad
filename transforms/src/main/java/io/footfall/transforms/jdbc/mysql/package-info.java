/**
 * The dialect of MySQL and MariaDB, on Connector/J. Only this package has their SQL extensions,
 * type names and error codes, or depends on the driver. It is found through {@link
 * java.util.ServiceLoader}.
 */
package io.footfall.transforms.jdbc.mysql;
