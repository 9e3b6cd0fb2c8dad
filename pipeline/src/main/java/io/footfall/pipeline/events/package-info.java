/** The events job: tracking events from HBase or log files, counted into a star schema. */
package io.footfall.pipeline.events;
