/** The entry points: the launcher, Maven and YARN. */
package io.footfall.runners;
