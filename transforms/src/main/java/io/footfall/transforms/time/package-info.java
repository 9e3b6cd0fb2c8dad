/**
 * Calendar grains and periods, and conversions of local timestamps that no time zone setting
 * affects.
 */
package io.footfall.transforms.time;
