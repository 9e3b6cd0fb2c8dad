/** Access to Hadoop's file systems: listing, atomic writes, permissions and digests. */
package io.footfall.transforms.storage;
