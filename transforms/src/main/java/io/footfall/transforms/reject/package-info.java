/** The table of input rows that a job could not use, each with its reason. */
package io.footfall.transforms.reject;
