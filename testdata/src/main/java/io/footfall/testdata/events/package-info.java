/** Generated tracking events, an HBase server, and the reference star schema from DuckDB. */
package io.footfall.testdata.events;
