/** Cubes: distinct counts of any table, declared in the settings. */
package io.footfall.pipeline.cube;
