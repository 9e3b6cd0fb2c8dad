/** The registry of jobs. Each job is a subpackage. */
package io.footfall.pipeline;
