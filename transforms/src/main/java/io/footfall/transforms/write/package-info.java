/**
 * Write tasks, their commit messages, and the side input by which a pipeline stage starts from the
 * files of the stages before it.
 */
package io.footfall.transforms.write;
