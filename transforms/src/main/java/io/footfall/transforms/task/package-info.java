/** Controls how work is distributed over a runner's tasks and threads. */
package io.footfall.transforms.task;
