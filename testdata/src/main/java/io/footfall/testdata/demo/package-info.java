/** The program behind {@code make demo}: generates input, runs every job and prints the results. */
package io.footfall.testdata.demo;
