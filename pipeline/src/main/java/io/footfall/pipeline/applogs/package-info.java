/** The app logs job: raw lines to ODS, then one row per event in DWD. */
package io.footfall.pipeline.applogs;
