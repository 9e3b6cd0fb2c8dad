/**
 * Parses and validates {@code footfall.yaml} into immutable records. Every error names its line.
 */
package io.footfall.pipeline.settings;
