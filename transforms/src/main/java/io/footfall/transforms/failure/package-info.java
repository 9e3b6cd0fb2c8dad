/**
 * Errors that a user can act on, argument validation, retries, and the guard that precedes each
 * commit step.
 */
package io.footfall.transforms.failure;
