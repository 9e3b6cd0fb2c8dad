/**
 * The exclusive write lock of a warehouse or directory: a file lock on a local disk, and a lease
 * elsewhere.
 */
package io.footfall.transforms.lock;
