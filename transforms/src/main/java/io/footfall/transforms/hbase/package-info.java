/** Reads HBase tables into blocks. It needs the optional HBase dependencies. */
package io.footfall.transforms.hbase;
