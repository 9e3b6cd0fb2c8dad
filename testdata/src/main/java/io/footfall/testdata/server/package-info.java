/** Starts MariaDB and MySQL on loopback ports, and creates databases and accounts for tests. */
package io.footfall.testdata.server;
