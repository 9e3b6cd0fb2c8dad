/** End-to-end benchmarks: time Footfall and its peers as processes, and compare their results. */
package io.footfall.benchmarks;
