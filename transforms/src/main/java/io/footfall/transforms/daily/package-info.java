/**
 * Tables with a partition for each day, and the transforms that assign the rows of a source to
 * their days.
 */
package io.footfall.transforms.daily;
