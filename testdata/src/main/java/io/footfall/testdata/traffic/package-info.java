/** Deterministic generators of visits, and loaders for the monthly source tables. */
package io.footfall.testdata.traffic;
