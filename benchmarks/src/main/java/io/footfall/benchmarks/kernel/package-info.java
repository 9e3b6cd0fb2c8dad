/** JMH microbenchmarks of the counting kernel. */
package io.footfall.benchmarks.kernel;
